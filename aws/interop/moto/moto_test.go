//go:build interop

// Package moto_test runs the CLI tests of the network and log group types on moto, a server that we did not write.
package moto_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func startMoto(t *testing.T) (address string) {
	server := exec.CommandContext(t.Context(), acctest.Program(t, "moto_server"), "-H", "127.0.0.1", "-p", "0")
	server.Env = append(os.Environ(), "MOTO_EC2_LOAD_DEFAULT_AMIS=false")
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the end of the context has killed it
	listening := regexp.MustCompile(`http://(127\.0\.0\.1:\d+)`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return match[1]
		}
	}
	t.Fatal("moto ended before it listened")
	return ""
}

func TestInteropMoto(t *testing.T) {
	tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-v", "-timeout=10m", "-run=^TestAcc",
		"./aws/internal/service/ec2", "./aws/internal/service/logs")
	tests.Dir, tests.Env = acctest.Root(), append(os.Environ(), "TEST_SERVER="+startMoto(t))
	output, err := tests.CombinedOutput()
	for _, name := range []string{"TestAccNetwork", "TestAccLogGroup"} {
		if err != nil || !strings.Contains(string(output), "--- PASS: "+name+"/tofu") {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
	}
}
