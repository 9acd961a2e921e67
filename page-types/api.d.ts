// What the page's JSDoc imports as "api": the generated messages, and ways to look them up.

import type { Api, LogEntry, Option, View } from "./messages";

export type * from "./messages";

export type GameEvent = LogEntry["events"][number];
export type SocketMessage = Api["socket"];
export type Notification = Api["notification"];

// The same messages as one game's folder sees them, with its scene S and its events E.
export type EntryOf<E> = Omit<LogEntry, "events"> & { events: E[] };
export type OptionOf<E> = Omit<Option, "events"> & { events: E[] };
export type ViewOf<S, E> = Omit<View, "scene" | "log"> & { scene: S; log: EntryOf<E>[] };

type Routes = Api["routes"];
type Segments<Path> = Path extends `${infer First}/${infer Rest}`
  ? [...Segments<First>, ...Segments<Rest>]
  : [Path extends "*" ? string : Path];
type WithoutQuery<Path> = Path extends `${infer Before}?${string}` ? Before : Path;

/** The route that a method and a path below api/ name, with its `body` and `answer`. */
export type Route<Method extends string, Path extends string> = {
  [Key in keyof Routes]: Segments<WithoutQuery<`${Method} ${Path}`>> extends Segments<Key> ? Routes[Key] : never;
}[keyof Routes];
