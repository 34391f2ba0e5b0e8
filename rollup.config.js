// Joins the compiled TypeScript client into the two files that the server offers.
import { dts } from "rollup-plugin-dts";

const banner = "// Arbiter's client, built from clients/typescript by `make clients`. Do not edit.\n";

export default [
  { input: "clients/typescript/dist/served.js", output: { file: "services/web/arbiter.js", banner } },
  {
    input: "clients/typescript/dist/served.d.ts",
    output: { file: "services/web/arbiter.d.ts", banner },
    plugins: [dts()],
  },
];
