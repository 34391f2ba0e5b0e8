// Stands for /arbiter.js under Node, where no origin has served the module.
import { Arbiter as Served } from "../../services/web/arbiter.js";

export * from "../../services/web/arbiter.js";

export class Arbiter extends Served {
  constructor(options) {
    super({ url: "http://127.0.0.1", ...options });
  }
}
