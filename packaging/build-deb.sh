#!/bin/sh
# usage: build-deb.sh FOLDER VERSION PACKAGE...
# Packs FOLDER/debian/goldframe, where `make install` has put the files, into a
# .deb beside FOLDER. It depends on what the program links and on each PACKAGE.
set -eu
cd "$1"
version=$2
shift 2
root=debian/goldframe

library=$(echo $root/usr/lib/*/libgoldframe.so."$version")
strip --strip-unneeded $root/usr/bin/goldframe "$library"
gzip -9n $root/usr/share/man/man1/goldframe.1
mv $root/usr/share/doc/goldframe/LICENSE $root/usr/share/doc/goldframe/copyright

printf 'Source: goldframe\n\nPackage: goldframe\nArchitecture: any\n' >debian/control
linked=$(dpkg-shlibdeps -O $root/usr/bin/goldframe "$library" | sed 's/^shlibs:Depends=//')

mkdir -p $root/DEBIAN
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
abi=$(objdump -p "$library" | sed -n 's/^ *SONAME.*\.so\.//p')
echo "libgoldframe $abi goldframe (>= $version)" >$root/DEBIAN/shlibs
cat >$root/DEBIAN/control <<CONTROL
Package: goldframe
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The goldframe authors
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: $linked$(printf ', %s' "$@")
Recommends: ffmpeg
Suggests: libosmesa6
Section: graphics
Priority: optional
Description: headless shader renderer and image regression harness
 Renders scene files and shaders at fixed time steps, in software or on a GPU,
 to PNG frames and video, and checks the frames against golden images.
 A C library does the same for an engine's own frames.
CONTROL
chmod -R u=rwX,go=rX $root
dpkg-deb --root-owner-group --build $root ..
