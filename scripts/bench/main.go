// Command bench runs this provider and hashicorp/aws through the real CLI against the simulator, and compares them.
// Run it through `make bench`. It reads /proc, so it needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	all := flag.Bool("all", false, "choose from the exhaustive matrix, which takes hours as a whole")
	only := flag.String("only", "", "run the cases whose `names` match this regular expression, such as ^refresh/group/")
	list := flag.Bool("list", false, "print the names of the chosen cases, and run none")
	runs := flag.Int("runs", 0, "run each case this many times, in place of its own number")
	alone := flag.Bool("alone", false, "leave hashicorp/aws out")
	cli := flag.String("cli", "terraform", "terraform or tofu")
	flag.Parse()
	chosen, err := regexp.Compile(strings.Trim(*only, `'"`)) // make passes quotes on
	switch {
	case err != nil:
		return fmt.Errorf("-only: %w", err)
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	case *runs < 0:
		return errors.New("-runs cannot be negative")
	case *cli != "terraform" && *cli != "tofu":
		return fmt.Errorf("-cli is %q, which is neither terraform nor tofu", *cli)
	case runtime.GOOS != "linux":
		return errors.New("CPU time and memory are read from /proc, so the benchmark needs Linux")
	}

	cases := slices.DeleteFunc(matrix(*all), func(c benchCase) bool {
		needsTheirs := c.beside && *alone
		return needsTheirs || !chosen.MatchString(c.name())
	})
	withLongWaits := chosen.MatchString(longWaitsName)
	if len(cases) == 0 && !withLongWaits {
		return fmt.Errorf("no case matches %q; -list prints their names, and -all adds more", *only)
	}
	for i := range cases {
		if *list {
			fmt.Println(cases[i].name())
		}
		if *runs > 0 {
			cases[i].runs = *runs
		}
		if *alone {
			cases[i].skip = "-alone"
		}
	}
	if *list {
		if withLongWaits {
			fmt.Println(longWaitsName)
		}
		return nil
	}
	return compare(*cli, cases, withLongWaits)
}

func compare(cli string, cases []benchCase, withLongWaits bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "elasticache-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	started, machine := time.Now(), describeMachine()
	b, err := install(ctx, scratch, cli, slices.ContainsFunc(cases, func(c benchCase) bool { return c.skip == "" }))
	if err != nil {
		return err
	}
	f := findings{ourBytes: b.ours.bytes, theirBytes: b.theirs.bytes}
	if withLongWaits {
		if f.longWaits, err = measureLongWaits(ctx); err != nil {
			return err
		}
	}
	f.results, err = b.runAll(ctx, cases)
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	fmt.Printf("%s against %s, on %s. %s. The run took %s.\n\n", b.ours, b.theirs, cli, machine, time.Since(started).Round(time.Second))
	printResults(os.Stdout, f.results)
	printTargets(os.Stdout, f)
	return err
}
