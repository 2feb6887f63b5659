// Reads what pbem/games/bloodwar/present/page_data/packing.py writes.

import { readJson } from "../../host/viewer/dom.js";

export const { TILE } = readJson("viewer-data").rules;

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

const bitAt = (bytes, index) => (bytes[index >> 3] >> (index & 7)) & 1;

function unpackRuns([length, changes, values], Numbers) {
  const [flags, distinct, all] = [bytesOf(changes), new Numbers(bytesOf(values).buffer), new Numbers(length)];
  for (let index = 0, run = -1; index < length; index++) {
    run += bitAt(flags, index);
    all[index] = distinct[run];
  }
  return all;
}

/** The density of the cells that this page carries. A tile is unpacked when it is first needed. */
export class Ground {
  constructor(patches) {
    const tiles = patches.map(([left, top, width, height, runs]) => ({ left, top, width, height, runs }));
    this.tiles = new Map(tiles.map((tile) => [`${tile.left / TILE},${tile.top / TILE}`, tile]));
  }

  cellsOf(tile) {
    tile.cells ??= unpackRuns(tile.runs, Uint16Array);
    return tile.cells;
  }

  densityAt([x, y]) {
    const tile = this.tiles.get(`${Math.floor(x / TILE)},${Math.floor(y / TILE)}`);
    return tile && this.cellsOf(tile)[(y - tile.top) * tile.width + x - tile.left];
  }
}

class Bitmap {
  constructor([left, top, width, height, runs]) {
    Object.assign(this, { left, top, width, height, bytes: unpackRuns(runs, Uint8Array) });
  }

  covers(x, y) {
    return x >= this.left && x < this.left + this.width && y >= this.top && y < this.top + this.height;
  }

  indexOf(x, y) {
    return (y - this.top) * (this.bytes.length / this.height) * 8 + x - this.left;
  }

  has(x, y) {
    return this.covers(x, y) && bitAt(this.bytes, this.indexOf(x, y)) === 1;
  }
}

/** A wide one comes as its differences from the lowland, which many pages share. */
export class Zone extends Bitmap {
  constructor([differences, lowland]) {
    super(differences);
    for (const tile of lowland.map((patch) => new Bitmap(patch))) {
      for (let y = tile.top; y < tile.top + tile.height; y++) {
        for (let x = tile.left; x < tile.left + tile.width; x++) {
          const index = this.indexOf(x, y);
          if (this.covers(x, y) && tile.has(x, y)) this.bytes[index >> 3] ^= 1 << (index & 7);
        }
      }
    }
  }
}

export class Tracks {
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
