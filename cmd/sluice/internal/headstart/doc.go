// Package headstart is imported for its effect: a command that is likely to run
// JavaScript starts its first worker before anything else is initialised.
package headstart
