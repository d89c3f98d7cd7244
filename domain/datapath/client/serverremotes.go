package client

import (
	"cmp"
	"encoding/pem"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// server reads the location of a source that is no bucket. The user is that in the address, or else in the options.
func (r request) server(name, location string) (_ *url.URL, user string, _ error) {
	address, err := url.Parse(name + "://" + location)
	form := fmt.Sprintf("write %s://HOST[:PORT][/PATH], with %%25, %%3F and %%23 for %%, ? and #", name)
	if err != nil || address.Hostname() == "" {
		return nil, "", refuse("mountPoint is not an address", form)
	} else if strings.ContainsAny(location, "?#") {
		return nil, "", refuse("mountPoint has a query or a fragment, which rclone cannot send", form)
	} else if _, set := address.User.Password(); set || (address.User != nil && strings.HasPrefix(name, "http")) {
		return nil, "", refuse("mountPoint has credentials, which anyone who reads the Dataset can see",
			"move them to encryptOptions")
	} else if _, err := cleanPrefix(address.Path); err != nil {
		return nil, "", err
	}
	named, _ := r.options.take("user")
	user, address.User = cmp.Or(address.User.Username(), named.value()), nil
	return address, user, nil
}

var headerLine = regexp.MustCompile(`^([\w-]+): *(\S.*)$`)

func httpRemote(r request, name, location string) (remote, error) {
	address, _, err := r.server(name, location)
	if err != nil {
		return remote{}, err
	}
	source := newRemote("http", strings.TrimLeft(address.Path, "/"))
	source.settings["url"] = name + "://" + address.Host
	chosen, header, err := r.options.takeOne("header")
	if chosen == "" {
		return source, err
	}
	var fields []string
	for line := range strings.Lines(header.value()) {
		parts := headerLine.FindStringSubmatch(strings.TrimSpace(line))
		if parts == nil {
			return remote{}, header.refuse(
				"is not a header",
				`write one on each line, like "Authorization: Bearer TOKEN"`,
			)
		}
		fields = append(fields, parts[1], `"`+strings.ReplaceAll(parts[2], `"`, `""`)+`"`)
		if header.secret || strings.EqualFold(parts[1], "Authorization") {
			source.secrets = append(source.secrets, parts[2])
		}
	}
	source.settings["headers"] = strings.Join(fields, ",")
	return source, nil
}

func webdavRemote(r request, name, location string) (remote, error) {
	address, user, err := r.server(name, location)
	if err != nil {
		return remote{}, err
	}
	address.Scheme = strings.Replace(name, "webdav", "http", 1)
	source := newRemote("webdav", "")
	// For "other", rclone would judge its cache by size alone. This vendor adds only a header that servers may ignore.
	source.settings["url"], source.settings["vendor"], source.settings["user"] = address.String(), "rclone", user
	chosen, key, err := r.options.takeOne("password", "bearer-token")
	switch {
	case chosen == "password" && user == "":
		return remote{}, key.refuse("has no user", `set option "user"`)
	case chosen == "password":
		source.setPassword(key.value())
	case chosen != "":
		source.settings["bearer_token"], source.settings["user"] = key.value(), ""
	}
	return source, err
}

func sftpRemote(r request, name, location string) (remote, error) {
	address, user, err := r.server(name, location)
	if err != nil {
		return remote{}, err
	} else if user == "" {
		return remote{}, refuse("the mount has no user", `write sftp://USER@HOST/PATH, or set option "user"`)
	}
	source := newRemote("sftp", address.Path)
	if below, inHome := strings.CutPrefix(address.Path+"/", "/~/"); inHome {
		source.path = strings.Trim(below, "/")
	}
	source.settings["host"], source.settings["port"] = address.Hostname(), address.Port()
	if strings.Contains(address.Hostname(), ":") { // rclone joins the two with a colon
		source.settings["host"] = "[" + address.Hostname() + "]"
	}
	// rclone would otherwise run commands on the server, for sums.
	source.settings["user"], source.settings["shell_type"], source.settings["disable_hashcheck"] = user, "none", "true"
	scan := "set option \"known-hosts\" to the output of ssh-keyscan, once you have checked its keys"
	hosts, _ := r.options.take("known-hosts")
	algorithms := hostKeyAlgorithms(hosts.value())
	if algorithms == "" {
		return remote{}, refuse("the mount has no key by which to know its server", scan)
	}
	source.setFile("known_hosts_file", hosts.value())
	source.settings["host_key_algorithms"], source.hints = algorithms, []Hint{{"knownhosts:", scan}}
	chosen, key, err := r.options.takeOne("password", "private-key")
	switch block, _ := pem.Decode([]byte(key.value())); {
	case err != nil:
	case chosen == "":
		err = refuse("the mount has no way to sign in", `set "password" or "private-key" in encryptOptions`)
	case chosen == "password":
		source.setPassword(key.value())
	case block == nil:
		err = key.refuse("is not a private key", "give it the whole of the key's file")
	default:
		source.setFile("key_file", key.value())
	}
	return source, err
}

var knownHost = regexp.MustCompile(`(?m)^\s*(@cert-authority\s+)?[^\s#@]\S*\s+((?:ssh|ecdsa)-[\w.-]+)\s+\S`)

// hostKeyAlgorithms keeps a server that has several keys from showing one that is not known.
func hostKeyAlgorithms(knownHosts string) string {
	var all []string
	for _, line := range knownHost.FindAllStringSubmatch(knownHosts, -1) {
		switch {
		case line[1] != "":
			all = append(all, "ssh-ed25519-cert-v01@openssh.com", "ecdsa-sha2-nistp256-cert-v01@openssh.com",
				"rsa-sha2-512-cert-v01@openssh.com")
		case line[2] == "ssh-rsa":
			all = append(all, "rsa-sha2-512", "rsa-sha2-256", line[2])
		default:
			all = append(all, line[2])
		}
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), " ")
}

func volumeRemote(r request, _, _ string) (remote, error) {
	source := newRemote("local", r.dir)
	// Without links, rclone would hide them. With them it shows them, and follows none.
	source.settings["links"], source.settings["skip_specials"] = "true", "true"
	r.options.suggest("vfs-links", "true")
	if !r.options.on("vfs-links") { // a write could then change a link's target
		source.settings["links"], source.settings["skip_links"] = "false", "true"
	}
	source.hints = []Hint{{"directory not found", "the FUSE pod gets a new volume when it is replaced"}}
	if r.dir == "" {
		return remote{}, refuse("mountPoint names no volume", "write pvc://CLAIM[/PATH] or local:///PATH")
	}
	return source, nil
}
