// Package samples runs a collection of inputs into one folder: their names and
// sheets, what an earlier run has completed, and the table of outcomes.
package samples
