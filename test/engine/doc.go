// Package engine holds the tests in which a real Havok Physics engine collides with the shapes that hkx writes.
// The engine runs in Node.js, from the folder runner. The tests skip where that is not installed, except in CI.
// docs/dev/engine.md says what they show, and what they don't.
package engine
