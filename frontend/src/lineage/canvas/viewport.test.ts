import { expect, test } from "vitest";
import { firstViewport, following, revealing, roundedOut, sightOf } from "./viewport";

const SCREEN = { width: 1000, height: 600 };
const card = (x: number, y: number) => ({ x, y, width: 200, height: 50 });

test("a small graph is centred at its own size", () => {
  const bounds = { x: 0, y: 0, width: 600, height: 200 };
  expect(firstViewport(bounds, card(0, 0), SCREEN, 0.7)).toEqual({ x: 200, y: 200, zoom: 1 });
});

test("a huge graph stays readable, with its focus in sight", () => {
  const focus = card(4800, 3000);
  const viewport = firstViewport({ x: 0, y: 0, width: 5000, height: 9000 }, focus, SCREEN, 0.7);
  expect(viewport.zoom).toBe(0.7);
  expect(revealing(viewport, focus, SCREEN).x).toBeCloseTo(viewport.x);
  expect(revealing(viewport, focus, SCREEN).y).toBeCloseTo(viewport.y);
});

test("a card taller than the screen opens at its head", () => {
  const focus = { ...card(2000, 3000), height: 2000 };
  const { y } = firstViewport({ x: 0, y: 0, width: 5000, height: 9000 }, focus, SCREEN, 1);
  expect(y + focus.y).toBe(40);
});

test("a followed box keeps its place on the screen", () => {
  const moved = following({ x: 10, y: 10, zoom: 0.5 }, card(0, 100), card(300, 0));
  expect(moved).toEqual({ x: -140, y: 60, zoom: 0.5 });
});

test("revealing moves only as far as it must", () => {
  const viewport = { x: 0, y: 0, zoom: 1 };
  expect(revealing(viewport, card(300, 300), SCREEN)).toEqual(viewport);
  expect(revealing(viewport, card(1000, 300), SCREEN)).toEqual({ x: -248, y: 0, zoom: 1 });
});

test("what is drawn covers the screen, and stays the same for a small move", () => {
  const drawnAt = (x: number) => roundedOut(sightOf({ x, y: 0, zoom: 0.5 }, SCREEN));
  const drawn = drawnAt(-50);
  expect(drawn.x).toBeLessThan(100);
  expect(drawn.x + drawn.width).toBeGreaterThan(2100);
  expect(drawnAt(-55)).toEqual(drawn);
});
