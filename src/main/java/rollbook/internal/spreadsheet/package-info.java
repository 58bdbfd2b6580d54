/** Rows and cells, as people and spreadsheets save them. */
package rollbook.internal.spreadsheet;
