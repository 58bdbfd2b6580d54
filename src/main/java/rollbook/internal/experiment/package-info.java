/** YAML files, and the experiments that they describe; the only user of SnakeYAML. */
package rollbook.internal.experiment;
