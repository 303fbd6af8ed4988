//go:build !cgo && (amd64 || arm64)

package walls

// psxCalls is empty where psx has the Go runtime reach each thread.
func psxCalls() filter { return nil }
