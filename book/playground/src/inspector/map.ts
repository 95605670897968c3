// Where actors and flights are, seen from above.

import { svg } from "../dom";
import { byActor, head, type Shown } from "./timeline";

type Place = [number, number];

const WIDTH = 480;
const MOST_HEIGHT = 200;
const MARGIN = 32;
const LINE = 11;

/** Gives a function that draws a frame, at a scale that fits all these places. */
export function mapOf(places: Place[]): (shown: Shown[]) => SVGElement {
  const ends = (axis: 0 | 1): Place =>
    places.reduce(([low, high], place) => [Math.min(low, place[axis]), Math.max(high, place[axis])], [Infinity, -Infinity]);
  const [[left, right], [bottom, top]] = [ends(0), ends(1)];
  const scale = Math.min((WIDTH - 2 * MARGIN) / (right - left || 1), MOST_HEIGHT / (top - bottom || 1));
  const point = ([x, y]: Place): Place => [WIDTH / 2 + (x - (left + right) / 2) * scale, MARGIN + (top - y) * scale];

  /** Where labels have been put in this frame. One that would cover another goes above it. */
  let labels: Place[] = [];
  const freeHeight = (x: number, y: number): number =>
    y > LINE && labels.some((label) => Math.abs(label[0] - x) < 4 * LINE && Math.abs(label[1] - y) < LINE) ? freeHeight(x, y - LINE) : y;

  const mark = ({ now, before, changed }: Shown, kind: string, label: string): SVGElement[] => {
    if (now?.place === undefined) return [];
    const [[x, y], from] = [point(now.place), changed && before?.place !== undefined && point(before.place)];
    const trail = from && svg("line", { x1: from[0], y1: from[1], x2: x, y2: y });
    const dot = svg("circle", { cx: x, cy: y, r: kind === "flight" ? 3 : 5, class: kind }, svg("title", {}, `${label} ${now.text}`));
    const above = freeHeight(x, y - 9);
    labels.push([x, above]);
    return [svg("g", {}, trail, dot, svg("text", { x, y: above }, label))];
  };
  return (shown) => {
    labels = [];
    const actors = byActor(shown).flatMap((facts) => {
      const place = head(facts, "place");
      return place ? mark(place, head(facts, "fallen")?.now ? "fallen" : "", head(facts, "name")?.now?.text ?? "") : [];
    });
    const flights = shown.filter(({ section }) => section === "flight").flatMap((it) => mark(it, "flight", it.name));
    const viewBox = `0 0 ${WIDTH} ${(top - bottom) * scale + 1.5 * MARGIN}`;
    return svg("svg", { viewBox, role: "img", "aria-label": "Map" }, ...actors, ...flights);
  };
}
