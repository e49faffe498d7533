// The Havok engine. `go generate` bundles this file into third_party/havok, which is served in its place.
export { default } from '@babylonjs/havok';
