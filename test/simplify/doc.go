// Package simplify compares the simplifier with meshoptimizer, on real and generated models.
package simplify
