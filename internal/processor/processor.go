// Package processor tells how much processor time the program has used.
package processor
