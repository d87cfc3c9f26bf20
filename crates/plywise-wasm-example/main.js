// Plays a few moves of Xiangqi, at a fifth of a second each.
import { Opponent } from "./pkg/plywise_wasm_example.js";

const opponent = new Opponent();
opponent.play("炮二平五");
for (let ply = 0; ply < 4; ply++) {
  const { move, value, depth, nodes } = opponent.search(200);
  if (move === undefined) break;
  console.log(`${move}: ${value} at depth ${depth}, in ${nodes} nodes`);
  opponent.play(move);
}
