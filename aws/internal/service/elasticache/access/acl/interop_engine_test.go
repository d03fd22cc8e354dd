//go:build interop

package acl_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"
	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const (
	userName = "subject"
	password = "secret"
)

// engine is a real server that belongs to one test.
type engine struct {
	conn redis.Conn
	// commands holds every command and subcommand that can be run, as in config|get, with its least number of words.
	commands map[string]int
	probes   []string
}

// startEngine runs the pinned valkey-server, or the program that TEST_VALKEY_SERVER names. It needs ACL DRYRUN,
// which came with Redis 7.0.
func startEngine(t *testing.T, channelDefault string) *engine {
	// The path of t.TempDir can be too long for a socket.
	folder, err := os.MkdirTemp("", "acl")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })

	socket := filepath.Join(folder, "socket")
	server := exec.CommandContext(t.Context(), acctest.Program(t, "valkey-server"),
		"--port", "0", "--unixsocket", socket, "--dir", folder, "--save", "", "--appendonly", "no",
		"--loglevel", "warning", "--acl-pubsub-default", channelDefault)
	var log strings.Builder
	server.Stdout = &log
	server.Stderr = &log
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Wait()
		if server.ProcessState.String() != "signal: killed" {
			t.Errorf("the server ended by itself (%s):\n%s", server.ProcessState, &log)
		}
	})

	e := &engine{
		conn:     connect(t, socket),
		commands: map[string]int{},
	}
	t.Cleanup(func() { e.conn.Close() })
	listing, err := redis.Values(e.conn.Do("COMMAND"))
	must(t, err)
	e.learnCommands(listing)
	e.probes = probesFor(e.commands)
	return e
}

func connect(t *testing.T, socket string) redis.Conn {
	deadline := time.Now().Add(time.Minute)
	for retry := time.Tick(10 * time.Millisecond); ; <-retry {
		conn, err := redis.Dial("unix", socket, redis.DialReadTimeout(time.Minute))
		if err == nil {
			return conn
		}
		if time.Now().After(deadline) {
			t.Fatalf("the server did not start: %v", err)
		}
	}
}

func (e *engine) learnCommands(listing []any) {
	const name, arity, subcommands = 0, 1, 9
	for _, entry := range listing {
		fields := entry.([]any)
		words := int(fields[arity].(int64))
		children := fields[subcommands].([]any)
		e.learnCommands(children)
		if runsAlone := len(children) == 0 || words == -1; runsAlone {
			e.commands[string(fields[name].([]byte))] = max(words, -words)
		}
	}
}

// asciiWord is written apart from package acl, so that the two cannot share a mistake about spaces.
var asciiWord = regexp.MustCompile(`[^[:space:]]+`)

// accepts makes the user anew from an access string, and reports whether the server took it.
func (e *engine) accepts(t rapid.TB, text string) bool {
	_, err := e.conn.Do("ACL", "DELUSER", userName)
	must(t, err)
	_, err = e.conn.Do("ACL", redis.Args{"SETUSER", userName}.AddFlat(asciiWord.FindAllString(text, -1)).Add(">"+password)...)
	return succeeded(t, err)
}

// rewriting gives the server's own text for the user, without the name and the password.
func (e *engine) rewriting(t rapid.TB) string {
	users, err := redis.Strings(e.conn.Do("ACL", "LIST"))
	must(t, err)
	for _, user := range users {
		if rules, found := strings.CutPrefix(user, "user "+userName+" "); found {
			return passwordHash.ReplaceAllString(rules, "")
		}
	}
	t.Fatalf("the user is not among %q", users)
	return ""
}

var passwordHash = regexp.MustCompile(` #[0-9a-f]{64}`)

// allowed lists what the user can do. It leaves the user with more rights than it had.
func (e *engine) allowed(t rapid.TB) []string {
	allowed := e.dryRun(t, e.probes)
	if e.signsIn(t) {
		allowed = append(allowed, "sign in")
	}

	// A user without keys or channels is refused most commands, whatever its rules say of them.
	_, err := e.conn.Do("ACL", "SETUSER", userName, "allkeys", "allchannels")
	must(t, err)
	for _, probe := range e.dryRun(t, e.probes[:len(e.commands)]) {
		allowed = append(allowed, probe+", given every key and channel")
	}
	return allowed
}

func (e *engine) signsIn(t rapid.TB) bool {
	_, refusal := e.conn.Do("AUTH", userName, password)
	_, err := e.conn.Do("AUTH", "default", "takes any password")
	must(t, err)
	return succeeded(t, refusal)
}

// dryRun returns the probes that the user may run.
func (e *engine) dryRun(t rapid.TB, probes []string) []string {
	for _, probe := range probes {
		args := redis.Args{"DRYRUN", userName}
		for word := range strings.SplitSeq(probe, " ") {
			args = append(args, word)
		}
		must(t, e.conn.Send("ACL", args...))
	}
	replies, err := redis.Values(e.conn.Do(""))
	must(t, err)

	var allowed []string
	for i, reply := range replies {
		if failure, failed := reply.(redis.Error); failed {
			t.Fatalf("the server cannot judge %q: %v", probes[i], failure)
		}
		if reply == "OK" {
			allowed = append(allowed, probes[i])
		}
	}
	return allowed
}

// probesFor gives one call of each command, and after those the calls that vary keys, channels and first arguments.
// A single space parts the words, so a word can be empty.
func probesFor(commands map[string]int) []string {
	var probes []string
	for command, length := range commands {
		words := strings.Split(command, "|")
		padding := slices.Repeat([]string{"1"}, max(0, length-len(words)))
		probes = append(probes, strings.Join(append(words, padding...), " "))
	}
	slices.Sort(probes)

	// These read, write, do both, do neither, and take two names that one selector must allow together.
	calls := []string{
		"get %s", "set %s 1", "getdel %s", "exists %s", "mget a %s", "copy %s b",
		"publish %s 1", "spublish %s 1", "subscribe a %s", "psubscribe %s", "echo %s",
	}
	for _, call := range calls {
		for _, name := range []string{"", "a", "A", "ab", "b", "other", "*", "a*", "é", "É", "a)", "a~b", "a\u00a0+get"} {
			probes = append(probes, fmt.Sprintf(call, name))
		}
	}
	return append(probes, "select 0", "select 2", "swapdb 0 1", "move a 2")
}

// succeeded tells a refusal by the server from a broken connection, which ends the test.
func succeeded(t rapid.TB, err error) bool {
	if _, refused := errors.AsType[redis.Error](err); refused {
		return false
	}
	must(t, err)
	return true
}

func must(t rapid.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
