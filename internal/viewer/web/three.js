// What the page uses of three.js. `go generate` bundles this file into third_party/three, which is served in its place.
export {
  Box3, BoxGeometry, BufferAttribute, BufferGeometry, CapsuleGeometry, DoubleSide, Group, InstancedBufferAttribute, InstancedMesh,
  LineSegments, Matrix4, Mesh, MOUSE, OrthographicCamera, PerspectiveCamera, Plane, PlaneGeometry, Points, Quaternion, Raycaster,
  Scene, ShaderMaterial, SphereGeometry, Triangle, Vector2, Vector3, WebGLRenderer,
} from 'three';
export { OrbitControls } from 'three/addons/controls/OrbitControls.js';
