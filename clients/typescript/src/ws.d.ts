// The published types of `ws` would bring in all of Node's globals, which the other modules must not use.
declare module "ws" {
  const WebSocket: new (
    url: string,
    options: { closeTimeout: number },
  ) => InstanceType<import("./platform.js").WebSocketClass>;
  export default WebSocket;
}
