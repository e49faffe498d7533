// Loads the engine, and reads and writes its memory. The offsets in this folder are those of one version, and no part of its API.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import HavokPhysics from '@babylonjs/havok';

/** @import { HP_ShapeId } from '@babylonjs/havok' */

const binary = createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm');
export const havok = await HavokPhysics({ wasmBinary: new Uint8Array(readFileSync(binary)).buffer });

/** The heap can grow in any call, so a view of it is never kept. */
export function heap() {
  return new DataView(havok.HEAPU8.buffer);
}

/**
 * Copies an array into the heap, aligned to 16 and followed by zeros, and returns its address. It is never freed.
 * @param {ArrayBufferView} array
 */
export function put(array) {
  const alignment = 16;
  const zeros = 64;
  const block = havok._malloc(array.byteLength + zeros + alignment);
  const address = Math.ceil(block / alignment) * alignment;
  havok.HEAPU8.fill(0, address, address + array.byteLength + zeros);
  havok.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  return address;
}

/**
 * Points an array field at a copy of some data. The field is an offset from itself, and then a count.
 * @param {number} field
 * @param {ArrayBufferView} data
 * @param {number} count
 */
export function setArray(field, data, count) {
  const address = put(data);
  heap().setInt32(field, address - field, true);
  heap().setInt32(field + 4, count, true);
}

/**
 * Returns the address of the hknp shape behind a handle.
 * @param {HP_ShapeId} handle
 */
export function addressOf(handle) {
  const shapePointer = 0x20;
  return heap().getInt32(Number(handle[0]) + shapePointer, true);
}

/** The fields that every hknp shape has. */
export const shapeFields = { keyBits: 0x10, convexRadius: 0x14, propertyCount: 0x28 };
