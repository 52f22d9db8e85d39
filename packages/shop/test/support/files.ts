export const PLAIN = {
  "products.csv": `Product ID,Name,Unit Price,Stock\nP1,Teapot,1250.50,3\nP2,Crème Jug,8.00,0\n`,
  "customers.csv": "id,name,email\nC1,First Customer,one@example.com\n",
  "orders.csv": `order_id,customer_id,order_date,status,shipping
A1,C1,2025-03-04,Shipped,4.50
A2,C1,2025-03-25,delivered,0.00
A3,NULL,2025-04-01,pending,0.00
`,
  "lines.csv": "order_id,product_id,quantity,unit_price\nA1,P1,1,1250.50\nA2,P2,1,8.00\nA1,P2,2,8.00\nA3,P2,1,8.00\n",
  "refunds.csv": "order_id,amount,status\nA1,8.00,Approved\nA2,8.00,denied\nA2,1.00,pending\n",
};

export const SHOPIFY_ORDERS = `Name,Email,Financial Status,Fulfillment Status,Currency,Subtotal,Shipping,Taxes,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Lineitem fulfillment status,Notes,Cancelled at,Refunded Amount,Lineitem discount
#1003,One@Example.com,partially_refunded,fulfilled,CAD,27.00,5.00,1.35,35.35,2025-03-04 23:06:04 -0700,2,Mug - Red,10.00,'0042,fulfilled,"ring
twice",,10.00,3.00
#1003,One@Example.com,,,,,,,,2025-03-04 23:06:04 -0700,1,Mug - Red,10.00,'0042,fulfilled,,,,0.00
#1003,One@Example.com,,,,,,,,2025-03-04 23:06:04 -0700,1,Tip,2.00,,not_eligible,,,,0.00
#1002,one@example.com,refunded,unfulfilled,CAD,10.00,0.00,0.00,10.00,2025-03-01 10:00:00 -0700,1,Mug - Red,10.00,'0042,pending,,2025-03-02 10:00:00 -0700,10.00,0.00
#1001,,paid,partial,JPY,1500,0,0,1500.00,2025-02-01 10:00:00 +0900,1,Bowl,1500,,pending,,,0,0
`;

export const SHOPIFY_PRODUCTS = `Handle,Title,Body (HTML),Tags,Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Image Src,Status
mug,Mug,"<style>p{color:red}</style><p>Holds tea &amp; <b>c</b>offee.</p><p>Glazed.</p>",kitchen,true,Color,Red,'0042,shopify,-2,deny,10.00,a.jpg,active
mug,,,,,,Green,0043,shopify,0,continue,12.00,,
mug,,,,,,,,,,,,b.jpg,
bowl,Bowl,,kitchen,true,Title,Default Title,,,0,deny,15.00,,active
plate,Plate,,kitchen,true,Title,Default Title,PL,,,deny,9.00,,draft
`;

export const WOOCOMMERCE_PRODUCTS = `\ufeffID,Type,SKU,Name,Published,Visibility in catalog,Description,Date sale price ends,In stock?,Stock,Sale price,Regular price,Parent,Attribute 1 value(s)
12,variation,cape-red,Cape - Red,1,visible,,,1,,"19,50",25,id:11,Red
11,variable,cape,Cape,1,visible,Warm.\\nLong.,,1,,,,,"Red, Tan"
13,variation,,Cape - Tan,1,visible,,2001-01-31,0,0,5,25,cape,Tan
14,"simple, virtual",,Cape Pattern,1,visible,,,backorder,-1,,4,,
15,simple,secret,Secret Cape,1,hidden,,,1,,,9,,
16,simple,draft,Draft Cape,-1,visible,,,1,,,9,,
`;
