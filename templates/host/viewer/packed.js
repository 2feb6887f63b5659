// Writes back what pbem/reports/packing.py took out of an archived page. A plain script, not a module.

(() => {
  const [ESCAPE, SHIFT] = [0xffff, 0x4000];
  const textOf = (bytes) => new TextDecoder().decode(bytes);

  /** As pbem/reports/dense_script.py wrote them. */
  function bytesOf(dense) {
    const bytes = [];
    for (let at = 0; at < dense.length; at++) {
      const word = dense.charCodeAt(at) === ESCAPE ? dense.charCodeAt(++at) ^ SHIFT : dense.charCodeAt(at);
      bytes.push(word & 0xff, word >> 8);
    }
    return Uint8Array.from(bytes);
  }

  const pools = [];
  let sample = [];
  document.currentScript.remove();

  window.pbemPool = (dense) => {
    pools.push(textOf(window.pbemExpand(bytesOf(dense), [])).split("<!--piece-->"));
    document.currentScript.remove();
  };

  /** A page's text was compressed beside all those that are loaded before it. */
  window.pbemText = (dense) => {
    const start = sample.length;
    sample = window.pbemExpand(bytesOf(dense), sample);
    pools.push([textOf(sample.subarray(start))]);
    document.currentScript.remove();
  };

  window.pbemUnpack = (base64) => {
    const pieces = (_, pool, places) => places.split(",").map((place) => pools[pool][place]);
    const filled = (text) => text.replace(/<!--pool (\d+):([\d,]+)-->/g, pieces);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const text = textOf(window.pbemExpand(bytes, []));
    document.getElementById("packed")?.remove();
    document.currentScript.remove();
    document.write(filled(filled(text))); // the page's own text may be in a pool
  };
})();
