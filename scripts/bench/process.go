package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// sample is the cost of one command.
type sample struct {
	wall, providerCPU, cliCPU time.Duration
	// providerPeak is the resident memory of the largest provider process, and peak that of the largest process of
	// all, which may be the CLI. Both are in MiB.
	providerPeak, peak float64
	// calls counts the requests other than sign-in, throttled ones included.
	calls int
}

// measure runs the CLI. The providers are its only children.
func measure(cmd *exec.Cmd) (sample, error) {
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return sample{}, err
	}
	cmd.Stderr = cmd.Stdout
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return sample{}, err
	}
	pid, ended := strconv.Itoa(cmd.Process.Pid), make(chan struct{})
	peaks := make(chan sample)
	go func() { peaks <- watchMemory(pid, ended) }()

	text, _ := io.ReadAll(pipe) // Wait reports what went wrong
	wall := time.Since(started)
	close(ended)
	s := <-peaks
	s.wall, s.providerCPU = wall, childrenCPU(pid) // before Wait, which takes the process out of /proc
	if err := cmd.Wait(); err != nil {
		const shown = 2000
		return s, fmt.Errorf("%s: %w\n%s", cmd, err, text[max(0, len(text)-shown):])
	}
	s.cliCPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() - s.providerCPU
	return s, nil
}

// watchMemory reads the kernel's high-water marks. The rusage of wait(2) would not do: it cannot tell the CLI from
// the provider, and it starts from the size of this process.
func watchMemory(pid string, ended <-chan struct{}) (s sample) {
	for started := time.Now(); ; {
		lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
		for _, list := range lists {
			for child := range strings.FieldsSeq(readProc(list)) {
				// Until it has replaced its image, a child shows the CLI's memory.
				if status := readProc("/proc/" + child + "/status"); strings.Contains(status, "terraform-prov") {
					s.providerPeak = max(s.providerPeak, highWater(status))
				}
			}
		}
		s.peak = max(s.peak, s.providerPeak, highWater(readProc("/proc/"+pid+"/status")))
		select {
		case <-ended:
			return s
		case <-time.After(min(10*time.Millisecond+time.Since(started)/100, 50*time.Millisecond)):
		}
	}
}

var highWaterLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func highWater(status string) float64 {
	kib, _ := strconv.ParseFloat(firstGroup(highWaterLine, status), 64)
	return kib / 1024
}

// childrenCPU adds cutime and cstime, which proc_pid_stat(5) gives in hundredths of a second.
func childrenCPU(pid string) time.Duration {
	stat := readProc("/proc/" + pid + "/stat")
	fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:])
	if len(fields) < 15 {
		return 0
	}
	user, _ := strconv.Atoi(fields[13])
	system, _ := strconv.Atoi(fields[14])
	return time.Duration(user+system) * 10 * time.Millisecond
}

func describeMachine() string {
	model := firstGroup(regexp.MustCompile(`model name\s*: (.*)`), readProc("/proc/cpuinfo"))
	load, _, _ := strings.Cut(readProc("/proc/loadavg"), " ")
	return fmt.Sprintf("%d cores (%s), with a load of %s at the start", runtime.NumCPU(), model, load)
}

// readProc gives "" for a process that has ended.
func readProc(name string) string {
	text, _ := os.ReadFile(name)
	return string(text)
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
