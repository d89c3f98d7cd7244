package client

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// objectStore is embedded by the presets, which share their names for where a bucket is and who asks for it.
type objectStore struct{}

var storeAliases = map[string]string{
	"url": "endpoint", "oss-endpoint": "endpoint", "s3-endpoint": "endpoint",
	"oss-region": "region", "s3-region": "region",
	"oss-access-key": "access-key", "access-key-id": "access-key", "s3-access-key-id": "access-key",
	"oss-secret-key": "secret-key", "secret-access-key": "secret-key", "s3-secret-access-key": "secret-key",
	"s3-session-token": "session-token",
}

func (objectStore) key(name string) string {
	return cmp.Or(storeAliases[foldName(name)], foldName(name))
}

type bucket struct {
	name, prefix string
	// The values of endpoint and region are checked and in their usual form. Both may be empty.
	endpoint, region option
	host             string
	keys             keys
}

type keys struct{ access, secret, sessionToken string }

var (
	bucketURL = regexp.MustCompile(`^(?i:(?:s3|s3a|oss)://)?([A-Za-z0-9][A-Za-z0-9._-]{0,254})(?:/(.*))?$`)
	// The narrow alphabet keeps an endpoint one value in every client's syntax.
	endpointURL = regexp.MustCompile(
		`^(?i:https?)://(\[[0-9A-Fa-f:.]+\]|[A-Za-z0-9][A-Za-z0-9._-]*)(:[0-9]{1,5})?(/[A-Za-z0-9._~/-]*)?$`)
	regionName = regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9._-]*)?$`)
)

// takeBucket reads the mount point and takes the options that all presets share.
func (r request) takeBucket() (bucket, error) {
	parts := bucketURL.FindStringSubmatch(r.mountPoint)
	if parts == nil {
		return bucket{}, refuse("mountPoint does not name a bucket",
			"write s3://BUCKET[/PREFIX] or oss://BUCKET[/PREFIX]")
	}
	segments := strings.FieldsFunc(parts[2], func(c rune) bool { return c == '/' })
	if slices.Contains(segments, "..") || slices.Contains(segments, ".") {
		return bucket{}, refuse(`mountPoint has "." or ".." in its prefix`, `write the prefix in full`)
	}
	b := bucket{name: parts[1], prefix: strings.Join(segments, "/")}
	b.region, _ = r.options.take("region")
	if !regionName.MatchString(b.region.value()) {
		return bucket{}, b.region.refuse("is not the name of a region", "write it like eu-west-1")
	}
	var err error
	if b.endpoint, b.host, err = r.options.takeEndpoint(); err != nil {
		return bucket{}, err
	}
	b.keys, err = r.options.takeKeys()
	return b, err
}

func (opts options) takeEndpoint() (endpoint option, host string, err error) {
	endpoint, _ = opts.take("endpoint")
	address := endpoint.value()
	if address == "" {
		return option{}, "", nil
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || !endpointURL.MatchString(address) {
		return option{}, "", endpoint.refuse("is not an address",
			"write [http[s]://]HOST[:PORT], with no user or password")
	}
	parsed.Host = strings.ToLower(parsed.Host)
	endpoint.raw = strings.TrimRight(parsed.String(), "/")
	return endpoint, parsed.Hostname(), nil
}

func (opts options) takeKeys() (keys, error) {
	var values [3]string
	for i, key := range []string{"access-key", "secret-key", "session-token"} {
		o, found := opts.take(key)
		values[i] = o.value()
		// An empty key must not fall back to the node's identity.
		if found && (values[i] == "" || !printable(values[i])) {
			return keys{}, o.refuse("is empty or is not one line of text", "check the value, or remove the option")
		}
	}
	k := keys{values[0], values[1], values[2]}
	if k != (keys{}) && (k.access == "" || k.secret == "") {
		return keys{}, refuse(`options "access-key" and "secret-key" go together`,
			`set both, or neither and no "session-token"`)
	}
	return k, nil
}

func (b bucket) onAWS() bool {
	return b.host == "" || strings.HasSuffix(b.host, ".amazonaws.com") || strings.HasSuffix(b.host, ".amazonaws.com.cn")
}

func (b bucket) onAlibaba() bool { return strings.HasSuffix(b.host, ".aliyuncs.com") }

// keyVariables are a client's names for the three parts of a credential.
type keyVariables struct{ access, secret, sessionToken string }

var awsKeys = keyVariables{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"}

// setKeys gives the process the mount's keys, if it has any, in place of the container's.
func (p *Process) setKeys(k keys, spellings ...keyVariables) {
	if k == (keys{}) {
		return
	}
	if p.Env == nil {
		p.Env = map[string]string{}
	}
	for _, names := range spellings {
		p.Env[names.access], p.Env[names.secret] = k.access, k.secret
		if k.sessionToken == "" {
			p.Unset = append(p.Unset, names.sessionToken)
		} else {
			p.Env[names.sessionToken] = k.sessionToken
		}
	}
}
