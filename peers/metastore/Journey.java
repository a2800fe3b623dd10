import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.*;

/** Takes Hive's own client, of version 2.3, 3.1 or 4.1, through the metastore that the argument names. */
public class Journey {
  static final String DB = "journey";
  static final short ALL = -1;
  static HiveMetaStoreClient client;

  interface Call {
    void run() throws Exception;
  }

  static void expect(Object found, Object wanted) {
    if (!wanted.equals(found)) throw new AssertionError("expected " + wanted + ", found " + found);
  }

  static void refused(Class<?> wanted, Call call) {
    try {
      call.run();
    } catch (Exception raised) {
      if (!wanted.isInstance(raised)) throw new AssertionError("expected " + wanted, raised);
      return;
    }
    throw new AssertionError("expected " + wanted);
  }

  /** The client changes some of the lists that it is given. */
  @SafeVarargs
  static <T> List<T> list(T... items) {
    return new ArrayList<>(List.of(items));
  }

  /** Hive 4 wants the engine's name after the arguments of earlier versions. */
  static Object withEngine(String name, Object... arguments) throws Exception {
    List<Object> longer = list(arguments);
    longer.add("hive");
    boolean isFour =
        List.of(ColumnStatistics.class.getMethods()).stream().anyMatch(one -> one.getName().equals("getEngine"));
    Object[] all = isFour ? longer.toArray() : arguments;
    Class<?>[] types =
        list(all).stream().map(one -> one instanceof List ? List.class : String.class).toArray(Class[]::new);
    return HiveMetaStoreClient.class.getMethod(name, types).invoke(client, all);
  }

  static void databases() throws Exception {
    Database database = new Database(DB, "车队", null, new HashMap<>());
    client.createDatabase(database);
    refused(AlreadyExistsException.class, () -> client.createDatabase(database));
    Database read = client.getDatabase(DB);
    read.putToParameters("team", "vans");
    client.alterDatabase(DB, read);
    expect(client.getDatabase(DB).getParameters(), Map.of("team", "vans"));
    expect(client.getAllDatabases().contains(DB), true);
    expect(client.getDatabases("jour*"), list(DB));
  }

  static void tables() throws Exception {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(list(new FieldSchema("id", "bigint", "行程")));
    storage.setSerdeInfo(new SerDeInfo("", "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", new HashMap<>()));
    List<FieldSchema> keys = list(new FieldSchema("day", "string", null), new FieldSchema("h", "int", null));
    Map<String, String> parameters = new HashMap<>(Map.of("table_type", "ICEBERG"));
    client.createTable(new Table("trip", DB, "me", 0, 0, 0, storage, keys, parameters, null, null, "MANAGED_TABLE"));
    Table table = client.getTable(DB, "trip");
    table.setTableName("ride");
    client.alter_table(DB, "trip", table);
    refused(NoSuchObjectException.class, () -> client.getTable(DB, "trip"));
    expect(client.tableExists(DB, "ride"), true);
    expect(client.getAllTables(DB), list("ride"));
    expect(client.getTables(DB, "x|R*"), list("ride"));
    expect(client.getTables(DB, "*", TableType.VIRTUAL_VIEW), list());
    expect(client.getTableMeta("jour*", "*", list()).size(), 1);
    expect(client.getTableObjectsByName(DB, list("ride", "none")).size(), 1);
    String ofIceberg = "hive_filter_field_params__table_type like \"ICEBERG\"";
    expect(client.listTableNamesByFilter(DB, ofIceberg, ALL), list("ride"));
    expect(client.getSchema(DB, "ride").size(), 3);
    expect(client.getPrimaryKeys(new PrimaryKeysRequest(DB, "ride")), list());
    refused(InvalidOperationException.class, () -> client.dropDatabase(DB));
  }

  static Partition partition(String day, String hour) throws Exception {
    StorageDescriptor storage = client.getTable(DB, "ride").getSd();
    storage.unsetLocation();
    return new Partition(list(day, hour), DB, "ride", 0, 0, storage, new HashMap<>());
  }

  static void partitions() throws Exception {
    client.add_partition(partition("a", "1"));
    expect(client.add_partitions(list(partition("a", "2"), partition("b", "10"))), 2);
    expect(client.add_partitions(list(partition("a", "2"), partition("c", "3")), true, true).size(), 1);
    refused(AlreadyExistsException.class, () -> client.add_partition(partition("a", "1")));
    client.appendPartition(DB, "ride", list("d", "4"));
    expect(client.listPartitions(DB, "ride", ALL).size(), 5);
    expect(client.listPartitions(DB, "ride", list("a"), ALL).size(), 2);
    expect(client.listPartitionsWithAuthInfo(DB, "ride", list("b"), ALL, "me", list()).size(), 1);
    expect(client.listPartitionsByFilter(DB, "ride", "h > 3", ALL).size(), 2);
    expect(client.listPartitionSpecsByFilter(DB, "ride", "h > 3", ALL).size(), 2);
    expect(client.getNumPartitionsByFilter(DB, "ride", "day = 'a'"), 2);
    expect(client.listPartitionNames(DB, "ride", list("", "10"), ALL), list("day=b/h=10"));
    Partition changed = client.getPartition(DB, "ride", list("a", "1"));
    changed.putToParameters("numRows", "7");
    client.alter_partitions(DB, "ride", list(changed), new EnvironmentContext());
    changed.setValues(list("a", "0"));
    client.renamePartition(DB, "ride", list("a", "1"), changed);
    expect(client.getPartitionsByNames(DB, "ride", list("day=a/h=0")).get(0).getParameters().get("numRows"), "7");
    client.dropPartition(DB, "ride", list("d", "4"), true);
    client.dropPartition(DB, "ride", "day=c/h=3", true);
    expect(client.listPartitionNames(DB, "ride", ALL), list("day=a/h=0", "day=a/h=2", "day=b/h=10"));
  }

  static void statistics() throws Exception {
    ColumnStatisticsData data = ColumnStatisticsData.longStats(new LongColumnStatsData(1, 5));
    List<ColumnStatisticsObj> figures = list(new ColumnStatisticsObj("id", "bigint", data));
    client.updateTableColumnStatistics(new ColumnStatistics(new ColumnStatisticsDesc(true, DB, "ride"), figures));
    ColumnStatisticsDesc ofPartition = new ColumnStatisticsDesc(false, DB, "ride");
    ofPartition.setPartName("day=a/h=2");
    client.updatePartitionColumnStatistics(new ColumnStatistics(ofPartition, figures));
    expect(withEngine("getTableColumnStatistics", DB, "ride", list("id")), figures);
    Object byPartition = withEngine("getPartitionColumnStatistics", DB, "ride", list("day=a/h=2"), list("id"));
    expect(byPartition, Map.of("day=a/h=2", figures));
    withEngine("deletePartitionColumnStatistics", DB, "ride", "day=a/h=2", "id");
    withEngine("deleteTableColumnStatistics", DB, "ride", "id");
    expect(withEngine("getTableColumnStatistics", DB, "ride", list("id")), list());
  }

  static void functions() throws Exception {
    client.createFunction(new Function("up", DB, "Up", "me", PrincipalType.USER, 0, FunctionType.JAVA, list()));
    Function function = client.getFunction(DB, "up");
    function.setFunctionName("upper");
    client.alterFunction(DB, "up", function);
    expect(client.getFunctions(DB, "*"), list("upper"));
    expect(client.getAllFunctions().getFunctionsSize(), 1);
    client.dropFunction(DB, "upper");
  }

  static void locks() throws Exception {
    LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, DB);
    component.setTablename("ride");
    LockRequest request = new LockRequest(list(component), "me", "here");
    long first = client.lock(request).getLockid();
    long transaction = client.openTxn("me");
    request.setTxnid(transaction);
    LockResponse second = client.lock(request);
    expect(second.getState(), LockState.WAITING);
    expect(client.showLocks(new ShowLocksRequest()).getLocksSize(), 2);
    client.heartbeat(0, first);
    client.unlock(first);
    expect(client.checkLock(second.getLockid()).getState(), LockState.ACQUIRED);
    expect(client.heartbeatTxnRange(transaction, transaction).getNosuchSize(), 0);
    client.commitTxn(transaction);
    refused(NoSuchLockException.class, () -> client.checkLock(second.getLockid()));
    client.rollbackTxn(client.openTxn("me"));
  }

  public static void main(String[] arguments) throws Exception {
    HiveConf settings = new HiveConf(new Configuration(), Journey.class);
    settings.set("hive.metastore.uris", arguments[0]);
    client = new HiveMetaStoreClient(settings);
    databases();
    tables();
    partitions();
    statistics();
    functions();
    locks();
    client.dropDatabase(DB, true, false, true);
    refused(NoSuchObjectException.class, () -> client.getDatabase(DB));
    client.close();
  }
}
