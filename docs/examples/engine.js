// An engine that plays forced-joker, and answers the questions of `yahtzee-rules cases`.
const upper = ["aces", "twos", "threes", "fours", "fives", "sixes"];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function answer({ boxes, dice }) {
  const counts = upper.map((_, n) => dice.filter((face) => face === n + 1).length);
  const alike = Math.max(...counts);
  const shown = counts.map((count) => (count ? "x" : " ")).join("");
  const joker = alike === 5 && "yahtzee" in boxes;
  const lower = {
    three_of_a_kind: alike >= 3 ? sum(dice) : 0,
    four_of_a_kind: alike >= 4 ? sum(dice) : 0,
    full_house: joker || (counts.includes(3) && counts.includes(2)) ? 25 : 0,
    small_straight: joker || shown.includes("xxxx") ? 30 : 0,
    large_straight: joker || shown.includes("xxxxx") ? 40 : 0,
    yahtzee: alike === 5 ? 50 : 0,
    chance: sum(dice),
  };
  const soFar = sum(upper.map((box) => boxes[box] ?? 0));
  const adds = (box) => {
    if (box in lower) return lower[box];
    const points = counts[upper.indexOf(box)] * (upper.indexOf(box) + 1);
    return points + (soFar < 63 && soFar + points >= 63 ? 35 : 0);
  };
  const steps = joker
    ? [[upper[dice[0] - 1]], Object.keys(lower), upper]
    : [[...upper, ...Object.keys(lower)]];
  const legal = steps.map((step) => step.filter((box) => !(box in boxes))).find((s) => s.length);
  const bonus = joker && boxes.yahtzee === 50 ? 100 : 0;
  return Object.fromEntries(legal.map((box) => [box, adds(box) + bonus]));
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const question = JSON.parse(line);
  console.log(JSON.stringify({ id: question.id, answer: answer(question) }));
});
