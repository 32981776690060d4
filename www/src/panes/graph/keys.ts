/** What the keys do in a graph. */

import { type Camera, ZOOM_STEP } from "./camera";
import type { Picture, Place } from "./picture";

const PAN_PIXELS = 80;

const CAMERA_MOVES: Record<string, (camera: Camera) => void> = {
  ArrowLeft: (camera) => camera.panBy(PAN_PIXELS, 0),
  ArrowRight: (camera) => camera.panBy(-PAN_PIXELS, 0),
  ArrowUp: (camera) => camera.panBy(0, PAN_PIXELS),
  ArrowDown: (camera) => camera.panBy(0, -PAN_PIXELS),
  "+": (camera) => camera.zoomBy(ZOOM_STEP),
  "=": (camera) => camera.zoomBy(ZOOM_STEP),
  "-": (camera) => camera.zoomBy(1 / ZOOM_STEP),
  "0": (camera) => camera.fit(),
};

/** Says whether the key was one of the camera's. */
export function moveCamera({ key }: KeyboardEvent, camera: Camera): boolean {
  CAMERA_MOVES[key]?.(camera);

  return key in CAMERA_MOVES;
}

/** Where a key takes the caret: up and down by lines, left and right by blocks. */
export function moveCaret(
  { key, shiftKey }: KeyboardEvent,
  { blocks, lines }: Picture,
  caret: Place | undefined,
  byBlock = false,
): Place | undefined {
  if (shiftKey) return undefined;

  const stops = byBlock ? blocks : lines;
  const index = caret ? stops.indexOf(caret) : -1;
  const stride = byBlock || key === "ArrowUp" || key === "ArrowDown" ? "stop" : "block";

  const isStop = (stop: Place, at: number): boolean =>
    stride === "stop" || stops[at - 1]?.block !== stop.block;

  switch (key) {
    case "ArrowDown":
    case "ArrowRight":
      return stops.find((stop, at) => at > index && isStop(stop, at)) ?? stops[index];
    case "ArrowUp":
    case "ArrowLeft":
      return stops.findLast((stop, at) => at < index && isStop(stop, at)) ?? stops[0];
    case "Home":
      return stops[0];
    case "End":
      return stops.at(-1);
    default:
      return undefined;
  }
}
