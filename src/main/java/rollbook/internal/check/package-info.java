/** Names, types, and the lowering of the many English phrases to the few core operations. */
package rollbook.internal.check;
