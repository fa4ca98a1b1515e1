// Answers requests with the built npm package: one JSON object a line.

import { createInterface } from "node:readline";
import * as taquin from "../../dist/package/index.js";

for await (const line of createInterface(process.stdin)) {
  const { route, ...request } = JSON.parse(line);
  const answer = await taquin[route](request).catch((error) => {
    if (error instanceof taquin.TaquinError) return { status: "invalid" };
    throw error;
  });
  console.log(JSON.stringify(answer));
}
