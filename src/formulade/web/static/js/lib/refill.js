/** Like `fill`, but it keeps the nodes that are there and changes only what differs, which is far less to lay out and paint. */

/** @param {Node} old @param {Node} fresh */
function copyInto(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids a style attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  refill(old, ...fresh.childNodes);
}

/** For children without listeners, which are not copied. @param {Element} element @param {(Node | false | null | undefined | "")[]} children */
export function refill(element, ...children) {
  const wanted = children.filter((child) => child instanceof Node);
  wanted.forEach((fresh, n) => {
    const old = element.childNodes[n];
    if (!old) element.append(fresh);
    else if (old.nodeName === fresh.nodeName) copyInto(old, fresh);
    else old.replaceWith(fresh);
  });
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
}
