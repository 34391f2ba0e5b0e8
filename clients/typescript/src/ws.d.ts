// The published types of `ws` would bring in all of Node's globals, which the other modules must not use.
declare module "ws" {
  const WebSocket: import("./platform.js").WebSocketClass;
  export default WebSocket;
}
