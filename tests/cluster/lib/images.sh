# shellcheck shell=bash
# Images made from this machine's own programs, since the cluster can pull nothing.

load() { # ARCHIVE: a docker-save or OCI tar, into every node
  local node
  for node in $(nodes); do in_node "$node" ctr -n k8s.io images import - <"$1" >/dev/null; done
}

image() { # NAME ROOTFS [ENTRYPOINT...]: a one-layer image from a folder, into every node
  local name=$1 rootfs=$2 tmp arch; shift 2
  arch=$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')
  tmp=$(mktemp -d)
  tar -C "$rootfs" -cf "$tmp/layer.tar" .
  printf '%s\n' "$@" | jq -Rn --arg id "sha256:$(sha256sum "$tmp/layer.tar" | cut -d' ' -f1)" --arg arch "$arch" \
    '{architecture: $arch, os: "linux", rootfs: {type: "layers", diff_ids: [$id]},
      config: {Entrypoint: [inputs | select(. != "")], Env: ["PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"]}}' >"$tmp/config.json"
  jq -n --arg name "$name" '[{Config: "config.json", RepoTags: [$name], Layers: ["layer.tar"]}]' >"$tmp/manifest.json"
  tar -C "$tmp" -cf "$tmp/image.tar" manifest.json config.json layer.tar
  load "$tmp/image.tar"
  rm -rf "$tmp"
}

rootfs() { # DIR [PROGRAM...]: busybox plus the named programs and the libraries they link
  local root=$1 applet name program lib; shift
  mkdir -p "$root"/{bin,etc,tmp,usr/local/bin} && chmod 1777 "$root/tmp"
  cp /bin/busybox "$root/bin/"
  for applet in $(/bin/busybox --list); do [ "$applet" = busybox ] || ln -sf busybox "$root/bin/$applet"; done
  echo 'root:x:0:0::/:/bin/sh' >"$root/etc/passwd"
  echo 'root:x:0:' >"$root/etc/group"
  for name; do
    program=$(type -P "$name") || die "no such program: $name"
    cp -L "$program" "$root/usr/local/bin/"
    for lib in $(ldd "$program" 2>/dev/null | grep -o '/[^ ]*'); do
      if [[ $lib == "$TOOLS"/* ]]; then install -D "$lib" "$root/usr/local/lib/${lib##*/}"; else install -D "$lib" "$root$lib"; fi
    done
  done
}
