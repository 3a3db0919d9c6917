// Carries values between JavaScript and lope's memory. The generated code names each type by a code:
//   u8, f64, bool, text    a scalar            Vec3      a struct          3:f64    an array
//   &Vec3                  a pointer to const  *Vec3     one that lope may write through
//   (void u32 f64          a callback, with its result first
//   =Vec3                  an argument that the call returns               #Vec3    one that is the struct's size
import { asNative, bytesAt, natives, table, takeLog, view, type Scalar, type ValueType } from './machine.js';

export { bytesAt };

export type Handle<Name> = number & { readonly handleOf: Name };
/** An address, or values that are copied in for the call, and out again if lope may write them. For one number that
 * lope writes, pass an array of one. */
export type Pointer<T> = number | null | (T extends object ? T : never) | T[] | (T extends number ? ArrayBufferView : never);

/** lope refused a call, and changed nothing. `result` is a raw.Result. */
export class LopeError extends Error {
  constructor(readonly result: number, message: string) {
    super(message);
    this.name = 'LopeError';
  }
}

type Fields = Record<string, unknown>;
type Callback = (...values: unknown[]) => unknown;

/** What a call has put in lope's memory, and must read back and free. */
class Loans {
  readonly addresses: number[] = [];
  readonly readBack: (() => void)[] = [];

  borrow(size: number): number {
    const address = Number(natives.malloc(size + 1)) >>> 0;
    if (!address) {
      throw new RangeError('lope is out of memory');
    }
    this.addresses.push(address);
    bytesAt(address, size + 1).fill(0);
    return address;
  }
}

interface Codec {
  size: number;
  passed: ValueType;
  isStruct?: boolean;
  read(at: number): unknown;
  write(at: number, value: unknown, loans: Loans): void;
  /** To and from what a function takes and gives. */
  lower(value: unknown, loans: Loans): Scalar;
  lift(value: Scalar): unknown;
}

const codecs = new Map<string, Codec>();
const slots = new Map<Callback, number>();
const freeSlots: number[] = [];
let thrownInCallback: { error: unknown } | undefined;

function scalar(size: number, kind: string, passed: ValueType, lower: Codec['lower'], lift: Codec['lift']): Codec {
  const accessors = DataView.prototype as unknown as Record<string, (at: number, ...rest: unknown[]) => Scalar>;
  const [get, set] = [accessors[`get${kind}`], accessors[`set${kind}`]];
  return { size, passed, lower, lift,
    read: (at) => lift(get.call(view(), at, true)),
    write(at, value, loans) {
      const lowered = lower(value, loans);
      set.call(view(), at, lowered, true);
    } };
}

function address(lower: Codec['lower'], lift = (value: Scalar): unknown => Number(value) >>> 0): Codec {
  return scalar(4, 'Uint32', 'i32', (value, loans) => typeof value === 'number' ? value : value ? lower(value, loans) : 0, lift);
}

for (const [code, size, kind] of [['u8', 1, 'Uint8'], ['i8', 1, 'Int8'], ['u16', 2, 'Uint16'], ['i32', 4, 'Int32']] as const) {
  codecs.set(code, scalar(size, kind, 'i32', Number, Number));
}
codecs.set('u32', scalar(4, 'Uint32', 'i32', Number, (value) => Number(value) >>> 0));
codecs.set('f32', scalar(4, 'Float32', 'f32', Number, Number));
codecs.set('f64', scalar(8, 'Float64', 'f64', Number, Number));
codecs.set('u64', scalar(8, 'BigUint64', 'i64', (value) => BigInt(value as Scalar), (value) => BigInt.asUintN(64, value as bigint)));
codecs.set('bool', scalar(1, 'Uint8', 'i32', (value) => value ? 1 : 0, Boolean));
codecs.set('void', scalar(0, 'Uint8', 'i32', () => 0, () => undefined));
codecs.set('text', scalar(4, 'Uint32', 'i32', (value, loans) => {
  if (typeof value !== 'string') {
    return 0;
  }
  const bytes = new TextEncoder().encode(value);
  const at = loans.borrow(bytes.length);
  bytesAt(at, bytes.length).set(bytes);
  return at;
}, (at) => {
  const rest = bytesAt(Number(at), view().byteLength - Number(at));
  return at ? new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))) : null;
}));

function inMemory(size: number, read: Codec['read'], write: Codec['write']): Codec {
  return { size, passed: 'i32', isStruct: true, read, write, lift: (at) => read(Number(at)),
    lower(value, loans) {
      const at = loans.borrow(size);
      write(at, value, loans);
      return at;
    } };
}

export function defineStruct(name: string, size: number, fields: [string, string, number][]): void {
  codecs.set(name, inMemory(size, (at) => {
    const value: Fields = {};
    for (const [field, code, offset] of fields) {
      value[field] = codecOf(code).read(at + offset);
    }
    return value;
  }, (at, value, loans) => {
    for (const [field, code, offset] of fields) {
      const part = (value as Fields)[field];
      if (part === undefined) {
        throw new TypeError(`a ${name} needs ${field}`);
      }
      codecOf(code).write(at + offset, part, loans);
    }
  }));
}

function arrayOf(item: Codec, length: number): Codec {
  return inMemory(item.size * length, (at) => Array.from({ length }, (_, i) => item.read(at + i * item.size)),
    (at, value, loans) => (value as unknown[]).slice(0, length).forEach((part, i) => item.write(at + i * item.size, part, loans)));
}

function pointerTo(code: string, isWritten: boolean): Codec {
  return address((value, loans) => {
    if (ArrayBuffer.isView(value)) {
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      const at = loans.borrow(bytes.length);
      bytesAt(at, bytes.length).set(bytes);
      loans.readBack.push(() => isWritten && bytes.set(bytesAt(at, bytes.length)));
      return at;
    }
    const codec = Array.isArray(value) ? arrayOf(codecOf(code), value.length) : codecOf(code);
    const at = Number(codec.lower(value, loans));
    loans.readBack.push(() => isWritten && Object.assign(value as object, codec.read(at)));
    return at;
  });
}

/** An exception cannot pass through lope, so it waits until the call that led to the callback returns. */
function callbackOf([result, ...parameters]: string[]): Codec {
  return address((value) => {
    const call = value as Callback;
    if (!slots.has(call)) {
      const guarded = (...values: Scalar[]): Scalar => {
        try {
          return codecOf(result).lower(call(...values.map((each, i) => codecOf(parameters[i]).lift(each))), new Loans());
        } catch (error) {
          thrownInCallback ??= { error };
          return codecOf(result).lower(0, new Loans());
        }
      };
      const slot = freeSlots.pop() ?? table.grow(1);
      table.set(slot, asNative(guarded, parameters.map((code) => codecOf(code).passed), result === 'void' ? [] : [codecOf(result).passed]));
      slots.set(call, slot);
    }
    return slots.get(call) ?? 0;
  });
}

/** A function that was given to lope is kept until this is called. Nothing of lope's may still hold it. */
export function forgetCallback(call: (...values: never[]) => unknown): void {
  const slot = slots.get(call as Callback);
  if (slot !== undefined) {
    table.set(slot, null);
    slots.delete(call as Callback);
    freeSlots.push(slot);
  }
}

function codecOf(code: string): Codec {
  let codec = codecs.get(code);
  if (!codec) {
    codec = code[0] === '(' ? callbackOf(code.slice(1).split(' '))
      : '*&'.includes(code[0]) ? pointerTo(code.slice(1), code[0] === '*')
      : arrayOf(codecOf(code.slice(code.indexOf(':') + 1)), parseInt(code));
    codecs.set(code, codec);
  }
  return codec;
}

export function readAt(name: string, at: number, index = 0): unknown {
  if (!at) {
    throw new TypeError(`a ${name} cannot be read from a null pointer`);
  }
  return codecOf(name).read(at + index * codecOf(name).size);
}

export function blankOf(name: string): unknown {
  const at = new Loans().borrow(codecOf(name).size);
  const blank = readAt(name, at);
  natives.free(at);
  return blank;
}

function finish(result: number): void {
  const [message, thrown] = [takeLog(), thrownInCallback];
  thrownInCallback = undefined;
  if (thrown) {
    throw thrown.error;
  }
  if (result !== 0) {
    throw new LopeError(result, message || String(codecOf('text').lift(natives.lope_result_name(result))));
  }
  if (message) {
    console.warn(`lope: ${message}`);
  }
}

export function bind(name: string, resultCode: string, codes: string[]): unknown {
  const native = natives[name];
  return (...given: unknown[]): unknown => {
    const loans = new Loans();
    try {
      const result = codecOf(resultCode === 'result' ? 'void' : resultCode);
      let made = result.isStruct ? { codec: result, at: loans.borrow(result.size) } : undefined;
      const values: Scalar[] = made ? [made.at] : [];
      let next = 0;
      for (const code of codes) {
        if (code[0] === '=') {
          const codec = codecOf(code.slice(1));
          made = { codec, at: loans.borrow(codec.size) };
          values.push(made.at);
        } else {
          values.push(code[0] === '#' ? codecOf(code.slice(1)).size : codecOf(code).lower(given[next++], loans));
        }
      }
      const returned = native(...values);
      loans.readBack.forEach((read) => read());
      finish(resultCode === 'result' ? Number(returned) : 0);
      return made ? made.codec.read(made.at) : result.lift(returned);
    } finally {
      loans.addresses.forEach((at) => natives.free(at));
    }
  };
}
