/**
 * Rollbook's Java API: load a {@link rollbook.Game}, set its inputs, and read its answers.
 *
 * <p>This package is kept compatible from release to release. Everything under {@code
 * rollbook.internal} may change at any time.
 */
package rollbook;
