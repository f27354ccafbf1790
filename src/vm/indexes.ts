// The machine's sorts of index. Each is a plain number when it runs. To the type checker any number can stand for one,
// so arithmetic needs no cast, but one sort cannot stand for another: a feature is refused where a creature is wanted.
type Index<Sort extends string> = number & { readonly sort?: Sort };

/** From 1, in the order of joining. */
export type CreatureId = Index<"creature">;
/** From 1, in the order of the graph's features. */
export type FeatureId = Index<"feature">;
/** The place of a cell in the world. */
export type Address = Index<"address">;
/** The place of a cell in a creature's row, or among the shared cells. */
export type Offset = Index<"offset">;
/** The place of a cell in a frame. */
export type Register = Index<"register">;
