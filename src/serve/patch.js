// Brings an open page up to date by changing only what the server changed.
//
// It compares each version that was served with the one before, never with the page itself. So all
// that the reader or another script did to the page stays: open folds, picked cases, typed answers.

/* exported MexbookPatcher */
class MexbookPatcher {
  /** @type {WeakMap<Node, ChildNode>} For each node as it was served, its twin in the page. */
  #twins = new WeakMap();

  /** @type {Element} */
  #served;

  /** @type {Set<Node>} */
  #changed = new Set();

  /** @param {Element} element Part of the page, still as it was served. */
  constructor(element) {
    // In a document without a window, the copy loads no images and plays no video.
    this.#served = document.implementation.createHTMLDocument().importNode(element, true);
    this.#pair(this.#served, element);
  }

  /**
   * Applies a new version, and gives the nodes of the page that are new or different.
   * @param {Element} fresh
   */
  apply(fresh) {
    this.#changed = new Set();
    this.#patch(this.#served, fresh);
    this.#served = fresh;
    return this.#changed;
  }

  /**
   * @param {Node} served
   * @param {ChildNode} twin An exact copy.
   */
  #pair(served, twin) {
    this.#twins.set(served, twin);
    served.childNodes.forEach((child, index) => this.#pair(child, twin.childNodes[index]));
  }

  /**
   * @param {Node} old
   * @param {Node} fresh
   */
  #patch(old, fresh) {
    const twin = this.#twins.get(old);
    if (!twin) return;
    this.#twins.set(fresh, twin);
    if (old instanceof Element && fresh instanceof Element && twin instanceof Element) {
      this.#patchAttributes(old, fresh, twin);
      this.#patchChildren(old, fresh, twin);
    } else if (old.nodeValue !== fresh.nodeValue) {
      twin.nodeValue = fresh.nodeValue;
      this.#changed.add(twin);
    }
  }

  /**
   * @param {Element} old
   * @param {Element} fresh
   * @param {Element} twin
   */
  #patchAttributes(old, fresh, twin) {
    for (const { name } of old.attributes) {
      if (!fresh.hasAttribute(name)) twin.removeAttribute(name);
    }
    for (const attribute of fresh.attributes) {
      if (old.getAttribute(attribute.name) === attribute.value) continue;
      twin.setAttributeNodeNS(document.importNode(attribute));
      this.#changed.add(twin);
    }
  }

  /**
   * @param {Element} old
   * @param {Element} fresh
   * @param {Element} twin
   */
  #patchChildren(old, fresh, twin) {
    const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
    const forerunners = MexbookPatcher.#match(olds, freshes);
    const kept = new Set(forerunners.values());
    for (const child of olds) {
      if (!kept.has(child)) this.#outermost(child, twin)?.remove();
    }
    /** @type {ChildNode | undefined} */
    let previous;
    for (const child of freshes) {
      const forerunner = forerunners.get(child);
      if (forerunner) {
        this.#patch(forerunner, child);
      } else {
        const copy = document.importNode(child, true);
        this.#pair(child, copy);
        twin.insertBefore(copy, previous ? previous.nextSibling : twin.firstChild);
        this.#changed.add(copy);
      }
      previous = this.#outermost(child, twin) ?? previous;
    }
  }

  /**
   * A node's twin, with whatever a script has wrapped round it inside `parent`.
   * @param {Node} served
   * @param {Element} parent
   */
  #outermost(served, parent) {
    let node = this.#twins.get(served);
    while (node && node.parentNode !== parent) node = node.parentElement ?? undefined;
    return node;
  }

  /**
   * For each fresh node, the old one that it is a version of, if any. Order is kept.
   * @param {Node[]} olds
   * @param {Node[]} freshes
   */
  static #match(olds, freshes) {
    /** @type {Map<Node, Node>} */
    const forerunners = new Map();
    /** @typedef {(node: Node) => string | undefined} Trait */
    /** @type {Trait} */
    const markup = (node) => (node instanceof Element ? node.outerHTML : undefined);
    /** @type {Trait} */
    const kind = (node) => (node instanceof Element ? node.tagName + node.classList[0] : undefined);
    /** @type {Trait} */
    const name = (node) => node.nodeName;

    /**
     * Pairs the nodes that agree in the first trait, and those between them by the weaker ones.
     * @param {Node[]} olds
     * @param {Node[]} freshes
     * @param {Trait[]} traits
     */
    const align = (olds, freshes, [trait, ...weaker]) => {
      if (!trait) return;
      const offered = olds.map(trait);
      let [oldStart, freshStart] = [0, 0];
      for (const [index, fresh] of freshes.entries()) {
        const wanted = trait(fresh);
        const found = wanted === undefined ? -1 : offered.indexOf(wanted, oldStart);
        // A match further on than the removed nodes can explain is a chance likeness.
        if (found < 0 || found - index > Math.max(0, olds.length - freshes.length)) continue;
        align(olds.slice(oldStart, found), freshes.slice(freshStart, index), weaker);
        forerunners.set(fresh, olds[found]);
        [oldStart, freshStart] = [found + 1, index + 1];
      }
      align(olds.slice(oldStart), freshes.slice(freshStart), weaker);
    };

    const hasSameShape =
      olds.length === freshes.length && olds.every((old, at) => kind(old) === kind(freshes[at]));
    align(olds, freshes, hasSameShape ? [name] : [markup, kind, name]);
    return forerunners;
  }
}
