package juicefs

import (
	"net/url"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/client"
)

// metaURL is the address of a metadata engine, taken apart.
type metaURL struct {
	// argument goes on the command line, and password into META_PASSWORD.
	argument, password string
	// server is the same for all users and settings of one database.
	server string
}

// takesPassword lists the engines for which the client reads META_PASSWORD.
var takesPassword = []string{"redis", "rediss", "unix", "mysql", "postgres"}

// parseMetaURL does not use url.Parse, which refuses the addresses of MySQL and of Redis Sentinel.
func parseMetaURL(text string) metaURL {
	scheme, rest, found := strings.Cut(text, "://")
	if !found {
		scheme, rest = "redis", text
	}
	scheme = strings.ToLower(scheme)
	at := strings.LastIndex(rest, "@")
	place, _, _ := strings.Cut(rest[at+1:], "?")
	parsed := metaURL{
		argument: scheme + "://" + rest, server: scheme + "://" + strings.ToLower(strings.TrimRight(place, "/")),
	}
	user, password, has := strings.Cut(rest[:max(at, 0)], ":")
	if has && slices.Contains(takesPassword, scheme) && !strings.Contains(user, "/") {
		parsed.argument, parsed.password = scheme+"://"+user+rest[at:], password
		if decoded, err := url.PathUnescape(password); err == nil {
			parsed.password = decoded
		}
	}
	if len(client.PasswordsIn(parsed.argument)) > 0 {
		parsed.argument = client.Hidden(parsed.argument)
	}
	return parsed
}

// withShortBackoff shortens the pauses between tries. With its defaults, the client is silent for a minute about a
// Redis that is down.
func (m metaURL) withShortBackoff() metaURL {
	if !strings.HasPrefix(m.server, "redis") || strings.Contains(m.argument, "backoff") {
		return m
	}
	separator := "?"
	if strings.Contains(m.argument, "?") {
		separator = "&"
	}
	m.argument += separator + "max-retry-backoff=200ms"
	return m
}
