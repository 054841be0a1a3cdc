package gitrev

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// blobReader is one `git cat-file --batch`, since a process for each file would take minutes on a rendered fleet.
type blobReader struct {
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func startBlobReader(root string) (*blobReader, error) {
	process := command(root, "cat-file", "--batch", "--follow-symlinks")
	requests, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, err
	}
	return &blobReader{process, requests, bufio.NewReader(answers)}, nil
}

func (b *blobReader) read(name string, limit int64) ([]byte, error) {
	if _, err := io.WriteString(b.requests, name+"\n"); err != nil {
		return nil, fmt.Errorf("git cat-file stopped: %w", err)
	}
	header, err := b.answers.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("git cat-file stopped: %w", err)
	}
	// "<id> <type> <size>", "<fault of a symlink> <size>" or "<name> missing".
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil {
		return nil, os.ErrNotExist
	}
	content := make([]byte, min(size, limit))
	if _, err = io.ReadFull(b.answers, content); err == nil {
		_, err = io.CopyN(io.Discard, b.answers, size-int64(len(content))+1)
	}
	if err == nil && fields[1] != "blob" {
		err = os.ErrNotExist
	}
	return content, err
}

// close has nothing to report: every answer was checked as it came.
func (b *blobReader) close() {
	_ = b.requests.Close()
	_ = b.process.Wait()
}
