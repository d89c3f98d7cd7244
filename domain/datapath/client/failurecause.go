package client

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// MaxErrorBytes bounds MountReport.Error for a client that failed.
const MaxErrorBytes = 300

var (
	// chatter includes the XML bodies that s3fs and ossfs print around their own summary, and their attempt to unmount
	// a relay.
	chatter = regexp.MustCompile(
		`\[(INF|DBG|WAN|NOTICE)\]|\b(INFO|DEBUG) *:|<(INFO|DEBUG)>|^Warning:|Exiting FUSE event loop|^fuse: ` +
			`failed to unmount|^[\s<]|<\?xml`)
	trouble = regexp.MustCompile(
		`(?i)error|fail|fatal|critical|\[CRT\]|denied|refused|invalid|unknown|unable|not found|no such|could not|` +
			`cannot`)
	// volatile differs from one try to the next, or says nothing to a user.
	volatile = regexp.MustCompile(strings.Join([]string{
		`\d{4}[/-]\d\d[/-]\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)?`,
		`(?i:\b(request|host)[ _-]?id[:=] ?[^\s,]*,?)`,
		`[\d.]+:\d+->|\[[0-9a-f:]+\]:\d+->`,
		`(juicefs\[\d+\] )?<(FATAL|ERROR|WARNING)>:|\[[\w.]*@?\w+\.go:\d+\]|testing/\w{10}`,
		`\[\d+\]`,
		`\w+\.cpp:\w+\(\d+\):`,
		`\[(CRT|ERR)\]|\b(CRITICAL|ERROR|NOTICE) ?:`,
		`\x1b\[[0-9;]*m`,
	}, "|"))
)

var askedInVain = regexp.MustCompile(`ERROR : (rc: "operations/list": |.+: error listing: directory not found$)`)

// Routine reports whether rclone has written the line only because the relay has asked about a name that is new.
func Routine(line string) bool { return askedInVain.MatchString(line) }

// Explain picks the cause of a failure from a client's last lines of redacted output. If they give none, it
// returns observed, which is what the agent saw.
func (d Dirs) Explain(output []string, observed string) string {
	said := slices.DeleteFunc(slices.Clone(output),
		func(line string) bool { return line == "" || chatter.MatchString(line) })
	cause := observed
	if len(said) > 0 {
		cause += ": " + said[len(said)-1]
	}
	for _, line := range said {
		if trouble.MatchString(line) {
			cause = line
		}
	}
	cause = strings.NewReplacer(d.Target, "{target}", d.Files, "{files}", d.Scratch, "{scratch}").Replace(cause)
	cause = volatile.ReplaceAllString(cause, "")
	words := strings.FieldsFunc(strings.ToValidUTF8(cause, "?"),
		func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
	return Shorten(strings.Join(words, " "))
}

// Shorten cuts the middle, because a chain of wrapped errors ends with the cause.
func Shorten(text string) string {
	const gap, head = " ... ", MaxErrorBytes / 3
	if len(text) <= MaxErrorBytes {
		return text
	}
	return strings.ToValidUTF8(text[:head]+gap+text[len(text)-(MaxErrorBytes-head-len(gap)):], "")
}
