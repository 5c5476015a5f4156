// Package annotation writes gene calls in the formats that other tools read,
// and reads annotations and masks.
//
// A file is a [Format]'s Header followed by its [Record] values in order, each
// appended to a byte buffer on its own. So threads may format records at the
// same time, and no format needs more than one record in memory.
package annotation
