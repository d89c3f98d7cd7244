package client

import (
	"encoding/base64"
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const redacted = "[redacted]"

var (
	// secretName finds credentials among options and variables that nobody marked as secret.
	secretName = regexp.MustCompile(
		`(?i)(secret|passw(or)?d|[-_]pass|token|` +
			`(access|account|secret|customer|api|private)[-_]?key([-_]?id|[-_]base64)?)$`,
	)
	// userPassword reaches to the last "@", because people leave "@" and "/" in passwords unescaped.
	userPassword = regexp.MustCompile(`^[^:/]*:(.+)@`)
	parameter    = regexp.MustCompile(`[?&;,]([\w-]+)=([^&;,]+)`)
)

// Confidential reports whether an option looks like a credential, or holds one.
func Confidential(name, value string) bool {
	return (value != "" && secretName.MatchString(name)) || len(PasswordsIn(value)) > 0
}

// PasswordsIn returns the credentials that an address holds.
func PasswordsIn(address string) []string {
	var passwords []string
	if found := userPassword.FindStringSubmatch(scheme.ReplaceAllString(address, "")); found != nil {
		passwords = append(passwords, found[1])
	}
	for _, found := range parameter.FindAllStringSubmatch(address, -1) {
		if secretName.MatchString("-" + found[1]) {
			passwords = append(passwords, found[2])
		}
	}
	return passwords
}

// Redactor removes secrets from text, in the encodings in which clients print them.
type Redactor struct{ forms []string }

// Redactor knows the process's secrets, and those in the environment that it inherits.
func (p Process) Redactor(inherited []string) Redactor {
	secrets := slices.Clone(p.Secrets)
	for _, entry := range inherited {
		name, value, _ := strings.Cut(entry, "=")
		if secretName.MatchString(name) {
			secrets = append(secrets, value)
		}
		secrets = append(secrets, PasswordsIn(value)...)
	}
	var forms []string
	for _, secret := range secrets {
		forms = append(forms, encodings(secret)...)
		if decoded, err := url.PathUnescape(secret); err == nil {
			forms = append(forms, encodings(decoded)...)
		}
		// Output is redacted line by line.
		for line := range strings.Lines(secret) {
			forms = append(forms, strings.TrimSpace(line))
		}
	}
	slices.Sort(forms)
	return Redactor{slices.DeleteFunc(slices.Compact(forms), func(form string) bool { return form == "" })}
}

// And returns a redactor that knows the secrets of both.
func (r Redactor) And(other Redactor) Redactor {
	return Redactor{slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.forms, other.forms))))}
}

var percentEscape = regexp.MustCompile(`%[0-9A-F]{2}`)

func encodings(secret string) []string {
	quoted := strconv.Quote(secret)
	forms := []string{
		secret, quoted[1 : len(quoted)-1], html.EscapeString(secret),
		base64.RawStdEncoding.EncodeToString([]byte(secret)),
	}
	query := url.QueryEscape(secret)
	for _, escaped := range []string{
		query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(secret), url.User(secret).String(),
	} {
		forms = append(forms, escaped, percentEscape.ReplaceAllStringFunc(escaped, strings.ToLower))
	}
	return forms
}

// Redact hides every byte that belongs to a secret, also where secrets overlap.
func (r Redactor) Redact(text string) string {
	hidden := make([]bool, len(text))
	for _, form := range r.forms {
		for from := 0; ; from++ {
			offset := strings.Index(text[from:], form)
			if offset < 0 {
				break
			}
			from += offset
			for i := range len(form) {
				hidden[from+i] = true
			}
		}
	}
	var clean strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			clean.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			clean.WriteString(redacted)
		}
	}
	return clean.String()
}

// SecretsAmong returns what looks like a credential in a mount's source and its plain options.
func SecretsAmong(source string, options map[string]string) []string {
	secrets := PasswordsIn(source)
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if value := options[name]; value != "" && secretName.MatchString(name) {
			secrets = append(secrets, value)
		}
		secrets = append(secrets, PasswordsIn(options[name])...)
	}
	return secrets
}
