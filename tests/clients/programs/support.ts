declare const process: { argv: string[] };

export const settings = { url: process.argv[2], adminKey: process.argv[3] };

export function check<Value>(got: Value, wanted: Value) {
  if (got !== wanted) throw new Error(`Got ${got}, and wanted ${wanted}`);
}
