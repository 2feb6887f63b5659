// Zstandard (RFC 8878), as pbem/base/compression.py writes it. A plain script, which `packed.js` follows.
// Browsers have no decoder that takes a sample, or that answers while the page is still being parsed.

window.pbemExpand = (() => {
  const repeated = (value, count) => Array(count).fill(value);
  const highestBit = (number) => 31 - Math.clz32(number);
  const damaged = () => new Error("This page is damaged.");

  /** A code stands for a range of numbers, from which some more bits pick. The ranges follow each other. */
  function ranges(first, widths) {
    let next = first;
    return widths.map((width) => {
      next += 2 ** width;
      return [next - 2 ** width, width];
    });
  }

  const WIDER = [1, 1, 1, 1, 2, 2, 3, 3, 4];
  const WIDEST = [7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
  const LITERAL_LENGTHS = ranges(0, [...repeated(0, 16), ...WIDER, 6, ...WIDEST]);
  const MATCH_LENGTHS = ranges(3, [...repeated(0, 32), ...WIDER, 4, 5, ...WIDEST]);
  const USUAL_SHARES = [
    [6, [4, 3, repeated(2, 11), 1, 1, 1, repeated(2, 9), 3, 2, repeated(1, 5), repeated(-1, 4)].flat()],
    [5, [repeated(1, 6), 2, 2, 2, repeated(1, 15), repeated(-1, 5)].flat()],
    [6, [1, 4, 3, repeated(2, 6), repeated(1, 37), repeated(-1, 7)].flat()],
  ];

  /** Reads from the start, the lowest bit first. Outside its bytes it finds zeros. */
  class Forwards {
    constructor(bytes) {
      Object.assign(this, { bytes, bit: 0 });
    }

    peek(start, count) {
      let value = 0;
      for (let bit = start + count - 1; bit >= start; bit--) {
        value = value * 2 + ((this.bytes[bit >> 3] >> (bit & 7)) & 1);
      }
      return value;
    }

    bits(count) {
      this.bit += count;
      if (this.bit > this.bytes.length * 8) throw damaged();
      return this.peek(this.bit - count, count);
    }

    /** So many whole bytes, or all that are left. */
    take(count = this.bytes.length - Math.ceil(this.bit / 8)) {
      const start = Math.ceil(this.bit / 8);
      this.bit = (start + count) * 8;
      if (start + count > this.bytes.length) throw damaged();
      return this.bytes.subarray(start, start + count);
    }
  }

  /** Reads from the end, which the last set bit marks. */
  class Backwards extends Forwards {
    constructor(bytes) {
      super(bytes);
      this.bit = (bytes.length - 1) * 8 + highestBit(bytes.at(-1));
    }

    bits(count) {
      this.bit -= count;
      return this.peek(this.bit, count);
    }
  }

  /** How many states each symbol has, of 2 ** `width`. A share of -1 is one state, for a rare symbol. */
  function readShares(input) {
    const [width, shares] = [input.bits(4) + 5, []];
    for (let left = 2 ** width; left > 0; left -= Math.abs(shares.at(-1))) {
      const shorter = highestBit(left + 1);
      const spare = 2 ** (shorter + 1) - left - 2;
      let value = input.bits(shorter);
      if (value >= spare && input.bits(1)) value += 2 ** shorter - spare;
      shares.push(value - 1);
      for (let zeros = value === 1 ? 3 : 0; zeros === 3; shares.push(...repeated(0, zeros)))
        zeros = input.bits(2);
    }
    input.take(0);
    return [width, shares];
  }

  /** For each state: its symbol, and the range of the state that follows. */
  function statesOf([width, shares]) {
    const [size, symbols, counts] = [2 ** width, [], shares.map(Math.abs)];
    let [common, place] = [size, 0];
    for (const [symbol, share] of shares.entries()) if (share < 0) symbols[--common] = symbol;
    for (const [symbol, share] of shares.entries()) {
      for (let placed = 0; placed < share; placed++) {
        symbols[place] = symbol;
        do place = (place + (size >> 1) + (size >> 3) + 3) % size;
        while (place >= common);
      }
    }
    return symbols.map((symbol) => {
      const bits = width - highestBit(counts[symbol]);
      return { symbol, bits, base: (counts[symbol]++ << bits) - size };
    });
  }

  class StateMachine {
    constructor(states, input) {
      Object.assign(this, { states, input, state: states[input.bits(highestBit(states.length))] });
    }

    advance() {
      this.state = this.states[this.state.base + this.input.bits(this.state.bits)];
    }
  }

  function readWeights(input) {
    const size = input.bits(8);
    if (size >= 128) {
      const pairs = [...input.take((size - 126) >> 1)];
      return pairs.flatMap((pair) => [pair >> 4, pair & 15]).slice(0, size - 127);
    }
    const coded = new Forwards(input.take(size));
    const [states, stream, weights] = [statesOf(readShares(coded)), new Backwards(coded.take()), []];
    const machines = [new StateMachine(states, stream), new StateMachine(states, stream)];
    for (; stream.bit >= 0 && weights.length < 256; machines.reverse()) {
      weights.push(machines[0].state.symbol);
      machines[0].advance();
    }
    return [...weights, machines[0].state.symbol];
  }

  /** For each value of the next bits: the byte that they begin with, and how many bits it takes. */
  function huffman(weights) {
    const used = weights.reduce((sum, weight) => sum + ((1 << weight) >> 1), 0);
    const width = highestBit(used) + 1;
    return [...[...weights, highestBit(2 ** width - used) + 1].entries()]
      .sort((one, other) => one[1] - other[1])
      .flatMap(([byte, weight]) => repeated([byte, width + 1 - weight], (1 << weight) >> 1));
  }

  class Frame {
    /** The sample comes before the output, for matches to reach back into. */
    constructor(input, sample) {
      input.take(4);
      const [, , isOneSegment, sizeCode] = [3, 2, 1, 2].map((count) => input.bits(count));
      if (!isOneSegment) input.take(1);
      const size = input.bits(8 << sizeCode) + (sizeCode === 1 ? 256 : 0);
      Object.assign(this, {
        output: new Uint8Array(sample.length + size),
        size: 0,
        offsets: [1, 4, 8],
        tables: [],
      });
      this.put(sample);
      for (let isLast = false; !isLast; ) {
        isLast = input.bits(1) === 1;
        const [kind, length] = [input.bits(2), input.bits(21)];
        if (kind === 2) this.codedBlock(new Forwards(input.take(length)));
        else this.put(kind === 0 ? input.take(length) : repeated(input.bits(8), length));
      }
      if (this.size !== this.output.length) throw damaged();
    }

    put(bytes) {
      this.output.set(bytes, this.size);
      this.size += bytes.length;
    }

    codedBlock(input) {
      const literals = new Forwards(this.literals(input));
      let count = input.bits(8);
      if (count >= 128) count = count === 255 ? 0x7f00 + input.bits(16) : (count - 128) * 256 + input.bits(8);
      if (count) this.sequences(input, count, literals);
      this.put(literals.take());
    }

    literals(input) {
      const kind = input.bits(2);
      if (kind < 2) {
        const size = input.bits(input.bits(1) ? 12 + 8 * input.bits(1) : 5);
        return kind === 0 ? input.take(size) : new Uint8Array(size).fill(input.bits(8));
      }
      const form = input.bits(2);
      const sizeBits = [10, 10, 14, 18][form];
      const [bytes, coded] = [
        new Uint8Array(input.bits(sizeBits)),
        new Forwards(input.take(input.bits(sizeBits))),
      ];
      if (kind === 2) this.code = huffman(readWeights(coded));
      const lengths = form ? [coded.bits(16), coded.bits(16), coded.bits(16), undefined] : [undefined];
      const [width, share] = [highestBit(this.code.length), Math.ceil(bytes.length / lengths.length)];
      for (const [part, length] of lengths.entries()) {
        const [stream, into] = [
          new Backwards(coded.take(length)),
          bytes.subarray(part * share, (part + 1) * share),
        ];
        for (let at = 0; at < into.length; at++) {
          const [byte, bits] = this.code[stream.peek(stream.bit - width, width)];
          into[at] = byte;
          stream.bit -= bits;
        }
      }
      return bytes;
    }

    sequences(input, count, literals) {
      const modes = input.bits(8);
      this.tables = USUAL_SHARES.map((usual, index) => {
        const mode = (modes >> (6 - 2 * index)) & 3;
        if (mode === 1) return [{ symbol: input.bits(8), bits: 0, base: 0 }];
        return mode === 3 ? this.tables[index] : statesOf(mode === 2 ? readShares(input) : usual);
      });
      const stream = new Backwards(input.take());
      const [literal, offset, match] = this.tables.map((states) => new StateMachine(states, stream));
      const within = ([least, width]) => least + stream.bits(width);
      for (let done = 0; done < count; done++) {
        if (done) for (const machine of [literal, match, offset]) machine.advance();
        const coded = within([2 ** offset.state.symbol, offset.state.symbol]);
        const [matched, plain] = [
          within(MATCH_LENGTHS[match.state.symbol]),
          within(LITERAL_LENGTHS[literal.state.symbol]),
        ];
        this.put(literals.take(plain));
        const back = this.offset(coded, plain);
        for (const end = this.size + matched; this.size < end; this.size++) {
          this.output[this.size] = this.output[this.size - back];
        }
      }
    }

    /** The three lowest codes stand for recent offsets. */
    offset(coded, plain) {
      const recent = coded > 3 ? 3 : coded - (plain ? 1 : 0);
      const back = coded > 3 ? coded - 3 : (this.offsets[recent] ?? this.offsets[0] - 1);
      this.offsets.splice(Math.min(recent, 2), 1);
      this.offsets.unshift(back);
      return back;
    }
  }

  return (bytes, sample) => new Frame(new Forwards(bytes), sample).output;
})();
