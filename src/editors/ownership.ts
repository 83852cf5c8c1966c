// Records which checker covers a node and its descendants, so that no field is checked twice.

/** A global symbol, because the browser extension and a page have separate copies of zhubi. */
const OWNER = Symbol.for('zhubi.owner');

/** A `<zhubi-check>`, or the handle of `attachAll()`. */
export interface Owner {
  readonly isConnected: boolean;
  remove(): void;
}

export function setOwner(node: Node, owner: Owner): void {
  Reflect.set(node, OWNER, owner);
}

/** The owner of `node` itself, while that is connected. */
export function getOwner(node: Node): Owner | undefined {
  const owner = Reflect.get(node, OWNER) as Owner | undefined;
  return owner?.isConnected ? owner : undefined;
}
