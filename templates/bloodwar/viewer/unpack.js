// Reads what pbem/games/bloodwar/viewer/packing.py writes.

const TILE = 64;

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

const bitAt = (bytes, index) => (bytes[index >> 3] >> (index & 7)) & 1;

function unpackRuns([length, changes, values], Numbers) {
  const [flags, distinct, all] = [bytesOf(changes), new Numbers(bytesOf(values).buffer), new Numbers(length)];
  for (let index = 0, run = -1; index < length; index++) all[index] = distinct[(run += bitAt(flags, index))];
  return all;
}

/** The density of the cells that this page carries. A tile is unpacked when it is first needed. */
class Ground {
  constructor(patches) {
    const tiles = patches.map(([left, top, width, height, runs]) => ({ left, top, width, height, runs }));
    this.tiles = new Map(tiles.map((tile) => [`${tile.left / TILE},${tile.top / TILE}`, tile]));
  }

  cellsOf(tile) {
    return (tile.cells ??= unpackRuns(tile.runs, Uint16Array));
  }

  densityAt([x, y]) {
    const tile = this.tiles.get(`${Math.floor(x / TILE)},${Math.floor(y / TILE)}`);
    return tile && this.cellsOf(tile)[(y - tile.top) * tile.width + x - tile.left];
  }
}

class Zone {
  constructor([left, top, width, height, runs]) {
    Object.assign(this, { left, top, width, height, bytes: unpackRuns(runs, Uint8Array) });
  }

  has(x, y) {
    const [across, down] = [x - this.left, y - this.top];
    const isInside = across >= 0 && across < this.width && down >= 0 && down < this.height;
    return isInside && bitAt(this.bytes, down * (this.bytes.length / this.height) * 8 + across) === 1;
  }
}

class Tracks {
  constructor({ frames, ids, seen, cells }) {
    const [flags, known] = [bytesOf(seen), unpackRuns(cells, Int32Array)];
    this.frames = frames;
    this.rows = new Map(ids.map((id, row) => [id, row]));
    this.cells = new Int32Array(ids.length * frames);
    for (let index = 0, next = 0; index < this.cells.length; index++) {
      this.cells[index] = bitAt(flags, index) ? known[next++] : -1;
    }
  }

  cellAt(row, frame) {
    const packed = this.cells[row * this.frames + frame];
    return packed >= 0 ? [packed & 0xffff, packed >> 16] : null;
  }
}
