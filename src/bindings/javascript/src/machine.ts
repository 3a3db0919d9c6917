// The WebAssembly instance: its memory, its standard error, and its table of functions.
import { wasm } from './wasm.js';

export type Scalar = number | bigint;
export type Native = (...values: Scalar[]) => Scalar;
export type ValueType = 'i32' | 'i64' | 'f32' | 'f64';

let logged = '';

function writeToLog(_file: number, vectors: number, count: number, written: number): number {
  let total = 0;
  for (let at = vectors; at < vectors + 8 * count; at += 8) {
    const size = view().getUint32(at + 4, true);
    logged += new TextDecoder().decode(bytesAt(view().getUint32(at, true), size));
    total += size;
  }
  view().setUint32(written, total, true);
  return 0;
}

const { instance } = await WebAssembly.instantiate(Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0)), {
  env: { emscripten_notify_memory_growth: () => {} },
  wasi_snapshot_preview1: { fd_write: writeToLog, fd_close: () => 0, fd_seek: () => 0 },
});
export const natives = instance.exports as Record<string, Native>;
const memory = instance.exports.memory as WebAssembly.Memory;
export const table = instance.exports.__indirect_function_table as WebAssembly.Table;
let currentView = new DataView(memory.buffer);

export function view(): DataView {
  return currentView.buffer === memory.buffer ? currentView : (currentView = new DataView(memory.buffer));
}

/** lope's own memory. The view lasts until the next call that allocates. */
export function bytesAt(address: number, size: number): Uint8Array {
  return new Uint8Array(memory.buffer, address, size);
}

/** What lope has logged since the last call of this. */
export function takeLog(): string {
  const text = logged && logged.replace(/^lope: /gm, '').trim();
  logged = '';
  return text;
}

/** A table takes only WebAssembly's own functions, so this makes a module that exports the one that it imports. */
export function asNative(call: Native, parameters: ValueType[], results: ValueType[]): Native {
  const listed = (types: ValueType[]): number[] =>
    [types.length, ...types.map((type) => ({ i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c })[type])];
  const section = (id: number, bytes: number[]): number[] => [id, bytes.length + 1, 1, ...bytes];
  const name = [1, 'f'.charCodeAt(0)];
  const module = new WebAssembly.Module(Uint8Array.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
    ...section(1, [0x60, ...listed(parameters), ...listed(results)]),
    ...section(2, [...name, ...name, 0, 0]),
    ...section(7, [...name, 0, 0])]));
  return new WebAssembly.Instance(module, { f: { f: call } }).exports.f as Native;
}
