#!/bin/bash
# For scripts that work in new Debian roots under $folder. It makes the root
# that the others are copied from, unless that is there.
: "${folder:?}"

# The mounts live in a namespace of their own, and end with the command.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"
        exec env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
            DEBIAN_FRONTEND=noninteractive chroot "$0" sh -ec "$1"' "$folder/$1" "$2"
}

new_root() {
    rm -rf --one-file-system "${folder:?}/$1"
    cp -a "$folder/base" "$folder/$1"
}

if [ ! -e "$folder/base.done" ]; then
    mkdir -p "$folder"
    debootstrap --variant=minbase "${SUITE:-bookworm}" "$folder/base"
    cp -L /etc/hosts /etc/resolv.conf "$folder/base/etc/"
    touch "$folder/base.done"
fi
