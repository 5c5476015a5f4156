// Package report shows gene calls to people: a [Plot] of one region as SVG or
// PNG, and, from a [Collector], one HTML page about a whole run.
package report
