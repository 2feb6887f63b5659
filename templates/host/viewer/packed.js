// Writes back what pbem/reports/packing.py took out of an archived page. A plain script, not a module.

(() => {
  const ORDER_OF_LENGTHS = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
  const END_OF_BLOCK = 256;
  const [ESCAPE, SHIFT] = [0xffff, 0x4000];
  const repeated = (value, count) => Array(count).fill(value);

  /** A Huffman code: how many codes have each length, and the symbols in the order of their codes. */
  function huffman(lengths) {
    const counts = repeated(0, 16);
    for (const length of lengths) counts[length]++;
    const used = [...lengths.keys()].filter((symbol) => lengths[symbol]);
    return { counts, symbols: used.sort((one, other) => lengths[one] - lengths[other]) };
  }

  /** RFC 1951. A browser's own inflater answers later, and the page must be written while it is parsed. */
  class Inflater {
    constructor(input) {
      Object.assign(this, { input, bit: 0, output: new Uint8Array(1 << 16), size: 0 });
    }

    text() {
      for (let isLast = false; !isLast; ) {
        isLast = this.bits(1) === 1;
        const kind = this.bits(2);
        if (kind === 0) this.storedBlock();
        else this.codedBlock(...(kind === 1 ? this.fixedLengths() : this.ownLengths()).map(huffman));
      }
      return new TextDecoder().decode(this.output.subarray(0, this.size));
    }

    bits(count) {
      if (this.bit + count > this.input.length * 8) throw new Error("This page is damaged.");
      let value = 0;
      for (let place = 0; place < count; place++, this.bit++) {
        value |= ((this.input[this.bit >> 3] >> (this.bit & 7)) & 1) << place;
      }
      return value;
    }

    symbol({ counts, symbols }) {
      for (let length = 1, code = 0, shorter = 0; ; shorter += counts[length], code -= counts[length++]) {
        code = code * 2 + this.bits(1);
        if (code < counts[length]) return symbols[shorter + code];
      }
    }

    put(byte) {
      if (this.size === this.output.length) {
        const larger = new Uint8Array(this.size * 2);
        larger.set(this.output);
        this.output = larger;
      }
      this.output[this.size++] = byte;
    }

    storedBlock() {
      this.bits(-this.bit & 7);
      const [count] = [this.bits(16), this.bits(16)];
      for (let done = 0; done < count; done++) this.put(this.bits(8));
    }

    fixedLengths() {
      return [[repeated(8, 144), repeated(9, 112), repeated(7, 24), repeated(8, 8)].flat(), repeated(5, 30)];
    }

    ownLengths() {
      const [literals, distances, given] = [this.bits(5) + 257, this.bits(5) + 1, this.bits(4) + 4];
      const ofLengths = repeated(0, ORDER_OF_LENGTHS.length);
      for (const symbol of ORDER_OF_LENGTHS.slice(0, given)) ofLengths[symbol] = this.bits(3);
      const [code, lengths] = [huffman(ofLengths), []];
      while (lengths.length < literals + distances) {
        const symbol = this.symbol(code);
        if (symbol < 16) lengths.push(symbol);
        else if (symbol === 16) lengths.push(...repeated(lengths.at(-1), 3 + this.bits(2)));
        else lengths.push(...repeated(0, symbol === 17 ? 3 + this.bits(3) : 11 + this.bits(7)));
      }
      return [lengths.slice(0, literals), lengths.slice(literals)];
    }

    codedBlock(literals, distances) {
      for (let symbol = this.symbol(literals); symbol !== END_OF_BLOCK; symbol = this.symbol(literals)) {
        if (symbol < END_OF_BLOCK) this.put(symbol);
        else {
          const count = symbol === 285 ? 258 : 3 + this.ranged(symbol - 257, 2);
          const back = 1 + this.ranged(this.symbol(distances), 1);
          for (let done = 0; done < count; done++) this.put(this.output[this.size - back]);
        }
      }
    }

    /** Codes for lengths and distances come in groups of 2 ** `width`, each group's range twice the last's. */
    ranged(code, width) {
      const [extra, group] = [(code >> width) - 1, 1 << width];
      return extra < 1 ? code : ((group + (code % group)) << extra) + this.bits(extra);
    }
  }

  /** As pbem/reports/dense_script.py wrote them. */
  function bytesOf(dense) {
    const bytes = [];
    for (let at = 0; at < dense.length; at++) {
      const word = dense.charCodeAt(at) === ESCAPE ? dense.charCodeAt(++at) ^ SHIFT : dense.charCodeAt(at);
      bytes.push(word & 0xff, word >> 8);
    }
    return bytes;
  }

  const pools = [];
  document.currentScript.remove();

  window.pbemPool = (dense) => {
    pools.push(new Inflater(bytesOf(dense)).text().split("<!--piece-->"));
    document.currentScript.remove();
  };

  window.pbemUnpack = (base64) => {
    const pieces = (_, pool, places) => places.split(",").map((place) => pools[pool][place]);
    const filled = (text) => text.replace(/<!--pool (\d+):([\d,]+)-->/g, pieces);
    const text = new Inflater(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))).text();
    document.getElementById("packed")?.remove();
    document.currentScript.remove();
    document.write(filled(filled(text))); // the page's own text may be in a pool
  };
})();
