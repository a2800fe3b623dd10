import java.io.FileInputStream;
import java.net.URI;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TSocket;

/** Lists databases through Thrift's SASL transport over TLS. It takes an address, a certificate and a token. */
public class SignIn {
  public static void main(String[] arguments) throws Exception {
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    CertificateFactory certificates = CertificateFactory.getInstance("X.509");
    trusted.setCertificateEntry("server", certificates.generateCertificate(new FileInputStream(arguments[1])));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);

    CallbackHandler credentials = questions -> {
      for (Callback question : questions) {
        if (question instanceof NameCallback name) name.setName("anyone");
        if (question instanceof PasswordCallback password) password.setPassword(arguments[2].toCharArray());
      }
    };
    URI address = new URI(arguments[0]);
    TSocket socket = new TSocket(tls.getSocketFactory().createSocket(address.getHost(), address.getPort()));
    TSaslClientTransport transport = new TSaslClientTransport("PLAIN", null, null, null, Map.of(), credentials, socket);
    transport.open();
    List<String> found = new ThriftHiveMetastore.Client(new TBinaryProtocol(transport)).get_all_databases();
    if (!found.equals(List.of("default", "fleet"))) throw new AssertionError(found);
  }
}
