// Package hulls compares the convex decomposition with CoACD's, on real models.
package hulls
