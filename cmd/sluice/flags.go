package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/policies"
)

// errEmpty refuses a name from an unset variable, which would leave the default in force unnoticed.
var errEmpty = errors.New("the value is empty")

// A parsed is the value of a flag that is checked as the command line is read.
type parsed[T comparable] struct {
	into  *T
	parse func(string) (T, error)
}

func (p parsed[T]) Type() string { return "value" }

func (p parsed[T]) String() string {
	if *p.into == *new(T) {
		return ""
	}
	return fmt.Sprint(*p.into)
}

func (p parsed[T]) Set(text string) (err error) {
	*p.into, err = p.parse(text)
	return err
}

// addFlag adds a flag whose default is what into holds. An error of parse gets the flag's name in front.
func addFlag[T comparable](cmd *cobra.Command, into *T, name string, parse func(string) (T, error), usage string) {
	cmd.Flags().Var(parsed[T]{into, parse}, name, usage)
}

func addCount(cmd *cobra.Command, into *int, name string, standard int, usage string) {
	*into = standard
	addFlag(cmd, into, name, parseCount, usage)
}

func addDrainFlag(cmd *cobra.Command, into *time.Duration) {
	*into = 25 * time.Second
	addFlag(cmd, into, "drain", func(text string) (time.Duration, error) {
		if none, err := time.ParseDuration(text); err == nil && none == 0 {
			return 0, nil
		}
		return policies.ParseTimeout(text)
	}, "when told to stop, give work this `DURATION` to finish")
}

func parseName(text string) (string, error) {
	if text == "" {
		return "", errEmpty
	}
	return text, nil
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%q is not a whole number above zero", text)
	}
	return count, nil
}
