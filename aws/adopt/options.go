package adopt

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
)

const usage = `Usage: ` + command + ` [options] [DIR] [-- INIT-OPTIONS]

Switches the aws_elasticache_* blocks of the root module in DIR (default: the current
directory) and of its modules to this provider, by writing generated files beside yours.

  -init      do it all: get the modules, switch, and run init with INIT-OPTIONS.
             It keeps the -all of the last run; -all=false drops it
  -all       also switch the network, security group and log group types
  -check     write and run nothing; exit 1 if a run without -check would change a file
  -undo      remove the generated files
  -cli NAME  terraform or tofu (default: the last one named, else the lock file's writer)
`

type options struct {
	dir string
	cli cli
	all bool
	// allGiven tells -all=false from no -all.
	allGiven bool
	check    bool
	undo     bool
	init     bool
	initArgs []string
}

func parseArguments(args []string) (options, error) {
	opts := options{dir: "."}
	if at := slices.Index(args, "--"); at >= 0 {
		args, opts.initArgs = args[:at], args[at+1:]
	}
	flags := flag.NewFlagSet("adopt", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&opts.all, "all", false, "")
	flags.BoolVar(&opts.check, "check", false, "")
	flags.BoolVar(&opts.undo, "undo", false, "")
	flags.BoolVar(&opts.init, "init", false, "")
	flags.Var(&opts.cli, "cli", "")

	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	if flags.NArg() > 0 {
		// Options may also follow the directory.
		opts.dir = flags.Arg(0)
		if err := flags.Parse(flags.Args()[1:]); err != nil {
			return opts, err
		}
	}
	if flags.NArg() > 0 {
		return opts, fmt.Errorf("adopt takes one directory, but got %q and %q", opts.dir, flags.Arg(0))
	}
	if len(opts.initArgs) > 0 && !opts.init {
		return opts, errors.New("what follows -- is for init: add -init")
	}
	flags.Visit(func(given *flag.Flag) { opts.allGiven = opts.allGiven || given.Name == "all" })
	return opts, nil
}
