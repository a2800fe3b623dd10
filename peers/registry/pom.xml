<?xml version="1.0" encoding="UTF-8"?>
<!-- The archive that scripts/with-registry runs. It holds its own libraries. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>gazetteer.peers</groupId>
  <artifactId>registry</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>io.apicurio</groupId>
      <artifactId>apicurio-registry-app</artifactId>
      <version>2.3.1.Final</version>
      <classifier>all</classifier>
      <type>tar.gz</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
