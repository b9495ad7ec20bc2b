<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gecko-scenario">
    <comment>Gecko scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="gecko"/>
    <glob pattern="*.gecko"/>
  </mime-type>
</mime-info>
