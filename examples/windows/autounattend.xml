<?xml version="1.0" encoding="utf-8"?>
<!-- Sets the name and time zone. Setup asks for the rest, so that no password is in git. -->
<unattend xmlns="urn:schemas-microsoft-com:unattend">
  <settings pass="specialize">
    <component name="Microsoft-Windows-Shell-Setup" processorArchitecture="amd64" publicKeyToken="31bf3856ad364e35" language="neutral" versionScope="nonSxS">
      <ComputerName>LEDGER</ComputerName>
      <TimeZone>UTC</TimeZone>
    </component>
  </settings>
</unattend>
